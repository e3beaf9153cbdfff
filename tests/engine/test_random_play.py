"""Seeded play of any legal action at all. CRAWLER_ACTIONS=100000 runs it at full length."""

import os
import re
from functools import partial
from random import Random

import pytest

from crawler.content.goods import SLOT
from crawler.engine import verbs
from crawler.engine.rules.travel import ground
from crawler.files import campaigns
from crawler.play.saved_game import SavedGame
from crawler.state.land import VISITED

WORLDS = [
    ("starter", []),
    ("starter", ["procedure=both", "party.traveller=Poacher", "sub_hexes=19"]),
    ("bleak-forest", ["party.vitality=200"]),
    ("bleak-forest", ["procedure=both", "start=The Hush", "party.vitality=300", "party.purse=9gp"]),
    ("borderland", ["recursion.every_days=2"]),
    ("borderland", ["procedure=both", "fog=off", "party.vitality=90", "generate.heart=true"]),
]
ACTIONS = int(os.environ.get("CRAWLER_ACTIONS", 9_000)) // len(WORLDS)
WAYS_ON = ("move", "rest", "camp", "drop", "stand", "portal")


def choose(random, game):
    """A verb first, so that the many ways to drop things do not crowd out the rest."""
    by_verb = {}
    for option in game.view.options():
        if not option.lack:
            assert verbs.read(game.view, str(option.action)) == option.action
            by_verb.setdefault(option.action.verb, []).append(str(option.action))
    if game.view.state.scenes:
        assert by_verb.keys() - {"resolve", "drop", "use", "take", "call"}
    else:
        assert by_verb.keys() & WAYS_ON
        if random.random() < 0.01:
            return "recursion"
    verb = random.choice([*by_verb, *["move"] * 12 * ("move" in by_verb)])
    return random.choice(by_verb[verb])


def check_party(journey):
    party, state = journey.party, journey.state
    assert 0 <= party.vitality <= party.most_vitality
    assert (party.vitality == 0) == (state.ending == "death")
    assert min(party.fatigue, party.purse, party.light, state.sigil.still_count) >= 0
    assert all(number > 0 for number in [*party.pack.values(), *state.ground.values()])
    assert party.load == sum(journey.rulebook.bulk(name) * n for name, n in party.pack.items())
    assert party.load <= party.slots * SLOT
    assert sum(thread.kind == "errand" for thread in state.threads) <= 3
    assert all(abs(standing) <= 3 for standing in state.standing.values())
    assert not journey.agenda


def check_land(journey, entries):
    state = journey.state
    assert ground.is_walkable(journey, state.at)
    assert journey.land.known[state.at] == VISITED
    assert journey.land.secrets.keys() <= {thread.number for thread in state.threads}
    if any(entry.kind in ("path", "recursion") for entry in entries):
        start, goal = journey.campaign.start, journey.campaign.goal
        assert journey.atlas.joins(start, goal, partial(ground.can_pass, journey))


@pytest.mark.parametrize(("name", "settings"), WORLDS)
def test_nothing_breaks_and_there_is_always_a_way_on(name, settings):
    campaign, random = campaigns.load(name, settings=settings, seed="1"), Random(name)
    game, kinds = None, set()
    for number in range(ACTIONS):
        if game is None or game.view.state.ending:
            game = SavedGame.begin(campaign, str(number), keeps=False)
        journey, before = game.journey, game.view.state.clock
        was_immobile, action = journey.party.immobile, choose(random, game)
        entries = game.play(action)
        assert journey.state.clock >= before
        assert was_immobile or not journey.party.immobile or action.startswith(("take ", "buy "))
        check_party(journey)
        check_land(journey, entries)
        for entry in entries:
            kinds.add(entry.kind)
            assert entry.text or entry.kind not in ("encounter", "special", "still", "beat")
            assert not re.search(r"[{}<>|]|\[\[|  ", entry.text)
            assert not re.search(r"[{}]|\[\[|None", entry.detail)
    assert {"move", "encounter", "beat", "check", "rest", "thread"} <= kinds

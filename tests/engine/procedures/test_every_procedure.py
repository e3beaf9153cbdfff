"""What holds of every procedure, in Python or in a file."""

from collections import Counter

import pytest

from crawler.engine import actions, turns
from crawler.engine.journey import Situation
from crawler.engine.procedures import PROCEDURES
from crawler.engine.view import View
from crawler.files import procedures
from crawler.state import events

pytestmark = pytest.mark.parametrize("name", [*PROCEDURES, *procedures.shipped()])


@pytest.fixture
def begun(walk, name):
    """A journey under the procedure alone, and the list that its events go to."""

    def begun(terrain="forest", **settings):
        campaign = walk(terrain, procedure=name, party__vitality=9999, **settings).journey.campaign
        return turns.begin(campaign, "1", (happened := []).append), happened

    return begun


def pace(journey, steps):
    for step in range(steps):
        journey.party.marched = 0
        ways = [way for way in ("W", "E") if f"move {way}" in View(journey).actions()]
        turns.play(journey, actions.Move(ways[step % len(ways)]))
        while journey.state.scenes:
            turns.play(journey, actions.Resolve())


@pytest.mark.parametrize("terrain", ["plains", "swamp", "bleak-forest"])
def test_its_roll_falls_as_its_odds_say(begun, name, terrain):
    (journey, happened), rolls = begun(), 2000
    situation = Situation(journey.rulebook.terrains[terrain])
    procedure = journey.procedures[-1]
    odds, seen = procedure.odds(journey, situation), Counter()
    for _ in range(rolls):
        happened.clear()
        assert procedure.consult(journey, situation)
        seen[happened[0].result] += 1
    assert sum(odds.chances.values()) == 1
    assert all((chance * odds.ways).denominator == 1 for chance in odds.chances.values())
    assert all(abs(seen[result] / rolls - chance) < 0.04 for result, chance in odds.chances.items())


def test_it_keeps_to_its_own_state(begun, name):
    journey, _ = begun(party__rations=40, party__slots=40)
    others = {other: repr(getattr(journey.state, other)) for other in PROCEDURES if other != name}
    journey.party.pace = "scouted"
    pace(journey, 60)
    assert {other: repr(getattr(journey.state, other)) for other in others} == others


def test_travel_meets_things_and_nothing_comes_into_a_settlement(begun):
    (wild, in_the_wild), (town, in_town) = begun(), begun("settlement")
    pace(wild, 150), pace(town, 150)
    meetings = events.Encounter | events.Beat | events.Trade | events.Special
    assert any(isinstance(event, meetings) for event in in_the_wild)
    assert not any(isinstance(event, meetings) for event in in_town)


def test_worse_ground_has_more_peril_and_asking_rolls_no_dice(begun):
    journey, _ = begun()
    view, grounds = View(journey), ("plains", "swamp", "bleak-forest")
    perils = [
        view.peril(view.step(journey.state.at, 1, view.rulebook.terrains[g])) for g in grounds
    ]
    assert 0 < perils[0] < min(perils[1:])
    assert journey.dice.position == 0


def test_it_has_spare_encounters_for_a_log(crawler, name):
    assert crawler.json("log", "--days", 1, "--set", f"procedure={name}")["spares"]

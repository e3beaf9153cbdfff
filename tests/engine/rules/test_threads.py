"""The world remembers: errands, favours, debts, leads, and beings met again."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import GRUE, QUEST, RARE_FACES, table

CHORE = """
[scenes.Chore.threads.job]
kind = "errand"
title = "a chore"
steps = "3"
on_arrival = "done"
[scenes.Chore.stages]
start = { text = ["There is work."], effects = [{ do = "open", thread = "job" }] }
done = { text = ["It is done."], effects = [{ do = "coin", cp = 7 }] }
"""


@pytest.fixture
def owed(rare):
    """A party that the hags owe a favour."""

    def owed(**settings):
        game = rare("Hag Coven", 3, **settings)
        game.do("agree")
        game.enter(game.threads("errand")[0].place)
        game.do("unpick")
        return game

    return owed


def test_a_favour_is_honoured_once(owed):
    game = owed(toml=QUEST)
    game.do("call")
    game.do("fetch")
    assert game.fragments == 1
    with pytest.raises(Refusal):
        game.do("call")


def test_a_favour_can_be_called_in_the_middle_of_a_fight(owed):
    game = owed()
    game.do("referee pursuit Troll")
    game.do("stand")
    game.do(next(action for action in game.actions if action.startswith("call")))
    game.do("rid")
    assert not game.state.scenes


def test_a_favour_can_mend_the_party(owed):
    game = owed()
    game.do("referee vitality 2")
    game.do("referee condition Wounded severe")
    game.do("call")
    game.do("mend")
    assert game.party.vitality > 2 and not game.party.conditions


def test_a_favour_can_carry_the_party_toward_its_goal(owed):
    game = owed(goal="0606")
    game.state.at, clock = game.cell("0101"), game.state.clock
    game.do("call")
    turn = game.do("fly")
    assert game.at[:4] != "0101" and game.state.clock == clock
    assert len(turn.of("danger")) == 1


def test_an_errand_left_undone_comes_due(rare):
    game = rare("Hag Coven")
    game.do("agree")
    assert game.wait_for_scene(d20=1).one("thread")["what"] == "due"
    assert "Cursed" in game.party.conditions and not game.state.threads


def test_a_curse_that_comes_at_dawn_is_not_lifted_by_the_night_before_it(rare):
    game = rare("Hag Coven", hour=18)
    game.do("agree")
    game.threads("errand")[0].due = 24
    game.do("camp", d20=20)
    assert "Cursed" in game.party.conditions


def test_an_errand_left_undone_is_a_promise_broken_to_the_fae_lord(rare):
    game = rare("Fae Lord")
    game.do("serve")
    game.wait_for_scene()
    assert [boon.until for boon in game.state.boons] == [None]


def test_the_revenants_errand_lays_it_to_rest(rare):
    game = rare("Revenant", 4, toml=QUEST)
    game.do("question")
    game.do("promise")
    game.enter(game.threads("errand")[0].place)
    game.do("mend")
    assert (game.fragments, game.state.threads, game.pursuer) == (1, [], None)


def test_an_errand_can_be_walked_to_by_name(start):
    game = start(toml=CHORE + table("Common", "Chore"))
    game.do("move E", "6")
    game.do("travel a chore")
    assert (game.party.purse, game.state.threads) == (37, [])


def test_at_most_three_errands_are_open_at_once(start):
    game = start("dead-forest", toml=CHORE + table("Common", "Chore"))
    for _ in range(4):
        game.do("rest 1", "2,2,2")
    assert len(game.threads("errand")) == 3
    game.rare("Hag Coven")
    assert game.choices and "agree" not in game.choices


@pytest.mark.parametrize("name", RARE_FACES)
def test_a_being_met_again_is_known_and_told_in_another_variant(start, name):
    game = start("dead-forest")
    first = game.rare(name).of("beat")[0]
    game.resolve_all()
    second = game.rare(name, way="W").of("beat")[0]
    assert (first["again"], second["again"]) == (False, True)
    assert first["variant"] != second["variant"]


def test_a_being_keeps_its_name_and_recalls_the_last_meeting(start):
    ogre = """
[scenes.Ogre]
names = ["Og", "Gog", "Magog"]
again = ["It recalls that {memory}."]
[scenes.Ogre.stages]
bowed = { text = ["It nods."], memory = "you bowed" }
spat = { text = ["It frowns."], memory = "you spat" }
[scenes.Ogre.stages.start]
text = ["Here is {name}."]
choices = [
    { word = "bow", label = "Bow", then = "bowed" },
    { word = "spit", label = "Spit", then = "spat" },
]
"""
    game, told = start(toml=ogre + table("Common", "Ogre")), []
    for deed in ("bow", "spit", "bow"):
        told.append(game.do("move E", "6").one("beat")["text"])
        game.do(deed)
    assert told[1:] == [f"{told[0]} It recalls that you {deed}." for deed in ("bowed", "spat")]


def test_meeting_the_hags_again_moves_their_errand_on(rare):
    game = rare("Hag Coven")
    game.do("agree")
    [errand] = game.threads("errand")
    assert not game.view.knows(errand.place)
    assert game.rare("Hag Coven", way="W").one("thread")["what"] == "urged"
    assert game.view.knows(errand.place) and "agree" not in game.choices


def test_meeting_the_hunt_again_brings_its_debt_nearer(rare):
    game = rare("The Wild Hunt", 5, 1)
    game.do("assist")
    [debt] = game.threads("debt")
    due = debt.due
    game.rare("The Wild Hunt", 1, way="W")
    assert debt.due == due - 24


@pytest.fixture
def lead(start):
    game = start(toml=GRUE + table("Lead", "Grue"))
    game.special(1, 6)
    return game


def test_a_lead_ends_in_something_real(lead):
    [thread] = lead.threads("lead")
    assert lead.enter(thread.place).one("encounter")["name"] == "Grue"
    assert not lead.state.threads


def test_a_lead_goes_cold(lead):
    for _ in range(8):
        lead.do("camp")
    assert (lead.state.threads, lead.state.scenes) == ([], [])

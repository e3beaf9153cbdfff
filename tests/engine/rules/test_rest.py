"""Rests and camps."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import GRUE


def hours(turn):
    return [danger["hour"] for danger in turn.of("danger")]


@pytest.mark.parametrize(
    ("action", "marks", "hour"),
    [("rest", 8, 10), ("rest 2", 2, 7), ("rest 6", 6, 9), ("rest 16", 16, 14)],
)
def test_a_guarded_rest_takes_one_roll_halfway(start, action, marks, hour):
    game = start()
    turn = game.do(action)
    assert (hours(turn), game.state.clock) == ([hour], marks)
    assert turn.one("danger")["modifiers"] == {}


@pytest.mark.parametrize("action", ["rest 0", "rest 17", "rest -1", "rest long"])
def test_a_rest_lasts_from_one_to_sixteen_marks(start, action):
    game = start()
    with pytest.raises(Refusal):
        game.do(action)
    assert game.state.clock == 0


def test_an_unguarded_rest_rolls_each_mark_with_one_more_die(start):
    turn = start(hour=19).do("rest 4 unguarded")
    assert hours(turn) == [20, 21, 22, 23]
    assert [danger["pool"] for danger in turn.of("danger")] == [2, 2, 3, 3]


def test_a_lone_traveller_rests_unguarded(start):
    turn = start(party__size=1).do("rest 3")
    assert [danger["modifiers"] for danger in turn.of("danger")] == [{"unguarded": 1}] * 3


@pytest.mark.parametrize("terrain", ["dead-forest", "bleak-forest"])
@pytest.mark.parametrize(
    ("size", "action"), [(1, "rest"), (1, "camp"), (2, "rest unguarded"), (2, "camp unguarded")]
)
def test_the_dread_forests_allow_no_unguarded_rest(start, terrain, size, action):
    game = start(terrain, party__size=size)
    assert action not in game.actions
    with pytest.raises(Refusal, match="guard"):
        game.do(action)
    assert ("rest" in game.actions) == (size == 2)


@pytest.mark.parametrize(
    ("action", "vitality", "fatigue"),
    [("rest 5", 5, 4), ("rest 6", 9, 0), ("rest 16", 9, 0), ("rest 6 unguarded", 13, 0)],
)
def test_a_full_rest_clears_fatigue_and_heals_one_die_or_two(start, action, vitality, fatigue):
    game = start()
    game.party.members[0].vitality, game.party.fatigue = 5, 4
    game.do(action, healing=4)
    assert (game.party.vitality, game.party.fatigue) == (vitality, fatigue)


def test_healing_stops_at_full_vitality(start):
    game = start()
    game.party.members[0].vitality = 19
    game.do("rest", healing=6)
    assert game.party.vitality == 20


@pytest.mark.parametrize("action", ["rest", "rest unguarded", "camp"])
def test_a_settlement_heals_fully_with_no_roll(start, action):
    game = start("settlement")
    game.party.members[0].vitality = 1
    assert not game.do(action).of("danger")
    assert game.party.vitality == 20


@pytest.mark.parametrize("hour", [14, 18, 22, 5])
def test_a_camp_is_one_rest_until_six(start, hour):
    game = start(hour=hour)
    assert len(game.do("camp").of("danger")) == 1
    assert (game.state.clock, game.state.rest) == (24, None)


@pytest.mark.parametrize("hour", [6, 13])
def test_an_early_camp_still_ends_at_six(start, hour):
    game = start(hour=hour)
    game.do("camp")
    assert (game.state.clock, game.state.rest) == (24, None)


@pytest.fixture
def woken(start):
    """A guarded rest of eight Marks, broken halfway."""
    game = start(toml=GRUE)
    game.party.members[0].vitality, game.party.fatigue = 5, 3
    game.do("rest", "6")
    return game


def test_an_encounter_interrupts_a_rest_before_it_does_any_good(woken):
    assert (woken.state.clock, woken.party.vitality, woken.party.fatigue) == (4, 5, 3)
    with pytest.raises(Refusal):
        woken.do("rest")


def test_a_guarded_rest_is_resumed_with_no_second_roll(woken):
    woken.do("resolve")
    assert not woken.do("rest", healing=2).of("danger")
    assert (woken.state.clock, woken.party.vitality, woken.party.fatigue) == (8, 7, 0)


def test_moving_on_gives_up_the_broken_rest(woken):
    woken.do("resolve")
    woken.do("move E")
    assert hours(woken.do("rest")) == [15]


def test_an_unguarded_rest_is_resumed_with_its_rolls(start):
    game = start(toml=GRUE)
    assert hours(game.do("rest 4 unguarded", Danger=[2, 1, 3, 3])) == [7, 8]
    game.do("resolve")
    assert hours(game.do("rest")) == [9, 10]


def test_a_party_woken_with_no_guard_can_post_one(start):
    game = start(toml=GRUE)
    game.do("rest unguarded", "3,3")
    game.do("resolve")
    assert [danger["pool"] for danger in game.do("rest guarded").of("danger")] == [1]


def test_a_rest_broken_late_heals_only_once(start):
    game = start(toml=GRUE)
    game.party.members[0].vitality = 5
    game.do("rest 16", "6", healing=3)
    game.do("resolve")
    game.do("rest", healing=3)
    assert (game.state.clock, game.party.vitality) == (16, 8)


@pytest.mark.parametrize("again", ["camp", "rest"])
def test_a_broken_camp_still_ends_at_six(start, again):
    game = start(toml=GRUE, hour=18)
    game.do("camp", "3,3")
    game.do("resolve marks 2")
    assert not game.do(again).of("danger")
    assert game.state.clock == 24


def test_what_opens_no_scene_does_not_break_a_rest(start):
    game = start()
    assert game.do("rest", "1,5").one("special")["name"] == "Glimpse"
    assert game.state.clock == 8

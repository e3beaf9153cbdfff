"""The Rare scenes from the Young Dragon to the Fae Lord."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import GRUE, MOODS, QUEST


@pytest.mark.parametrize("action", ["argue", "bid"])
@pytest.mark.parametrize("face", [1, 2, 3], ids=["letter", "name", "vial"])
def test_the_dragon_trades_what_it_holds_and_safe_passage(rare, face, action):
    game = rare("Young Dragon", face, toml=QUEST + GRUE)
    game.do(action, d20=20)
    gained = [bool(game.threads("lead")), game.fragments == 1, "Strange Brew" in game.party.pack]
    assert gained == [face == 1, face == 2, face == 3]
    game.do("move W", "2,2,2", Mood=MOODS["Deadly"])
    assert game.check("pass") is None


def test_an_unconvinced_dragon_gives_nothing_and_a_fight_is_hopeless(rare):
    game = rare("Young Dragon", 2, toml=QUEST, party__might=4, party__vitality=99)
    game.do("argue", "2")
    assert (game.fragments, game.state.boons) == (0, [])
    game.do("fight")
    assert not game.do("fight", "19").one("check")["success"]


@pytest.mark.parametrize("offer", [1, 2, 3, 4])
def test_the_demon_must_be_answered_and_acceptance_comes_due(rare, offer):
    game = rare("Greater Demon", offer)
    assert game.choices == {"accept", "refuse"}
    with pytest.raises(Refusal):
        game.do("move W")
    game.do("accept")
    assert len(game.threads("bargain")) == 1
    game.wait_for_scene()
    game.do("bleed", d6=3, d4=3)
    assert game.party.vitality == 14 and not game.threads("bargain")


@pytest.mark.parametrize(("action", "face"), [("bleed", 1), ("feed", 1), ("defy", 1), ("defy", 20)])
def test_refusing_the_demon_has_a_price_and_leaves_no_bargain(rare, action, face):
    game = rare("Greater Demon")
    game.do("refuse")
    game.do(action, d20=face)
    party = game.party
    assert party.vitality < 20 or party.pack["Ration"] < 10 or party.fatigue
    assert not game.state.threads


@pytest.mark.parametrize("name", ["Lych", "Elder Elemental"])
def test_a_reading_is_wits_19_or_occultism_16(rare, name):
    assert rare(name).check("read") == ("occultism", 16)
    assert rare(name, party__wits=4).check("read") == ("wits", 19)


@pytest.mark.parametrize("face", [1, 2, 3], ids=["true name", "sealed place", "lost history"])
def test_reading_the_lychs_rite_yields_one_secret(rare, face):
    game = rare("Lych", toml=QUEST)
    game.do("read", "16", branch=face)
    gained = [bool(game.threads("favour")), bool(game.threads("lead")), game.fragments == 1]
    assert gained == [face == 1, face == 2, face == 3]


@pytest.mark.parametrize("action", ["read", "leave"])
def test_a_failed_reading_or_none_teaches_nothing_and_does_no_harm(rare, action):
    game = rare("Lych", toml=QUEST)
    game.do(action, d20=15)
    assert (game.state.scenes, game.state.threads, game.fragments) == ([], [], 0)
    assert game.party.vitality == 20


def test_interrupting_the_lych_is_instant_death(rare):
    end = rare("Lych", party__vitality=500).do("interrupt").one("end")
    assert (end["what"], end["cause"]) == ("death", "Lych")


@pytest.mark.parametrize(("face", "deed"), [(1, "creep"), (2, "plead"), (3, "unpick")])
def test_the_hags_errand_has_a_real_place_and_pays_one_favour(rare, face, deed):
    game = rare("Hag Coven", face)
    game.do("agree")
    [errand] = game.threads("errand")
    assert errand.place != game.state.at and not game.threads("favour")
    game.enter(errand.place)
    game.do(deed)
    assert [thread.kind for thread in game.state.threads] == ["favour"]


@pytest.mark.parametrize(
    ("wrong", "deed"), [(1, "wait"), (2, "clear")], ids=["robbed", "despoiled"]
)
def test_putting_the_elementals_wrong_right_lets_the_party_pass(rare, wrong, deed):
    game = rare("Elder Elemental")
    game.do("read", "16", branch=wrong)
    game.do(deed)
    turn = game.do("move W")
    assert (turn.one("move")["marks"], turn.one("danger")["pool"]) == (2, 3)


def test_the_elementals_wish_stays_unknown_on_a_failed_reading(rare):
    game = rare("Elder Elemental")
    game.do("read", "15")
    assert not {"wait", "clear"} & game.choices


@pytest.mark.parametrize(("watches", "hostile_steps"), [(1, 1), (2, 2), (3, 4)])
def test_ignoring_the_elemental_turns_the_land_hostile_for_1d3_watches(
    rare, watches, hostile_steps
):
    game = rare("Elder Elemental", hour=4)
    game.do("ignore", str(watches))
    game.party.marched = -10
    turn = game.pace(hostile_steps + 2)
    extra = [roll["modifiers"].get("hostile-land", 0) for roll in turn.of("danger")]
    assert extra == [1] * hostile_steps + [0, 0]
    assert [turn.of("move")[n]["marks"] for n in (0, -1)] == [3, 2]


@pytest.mark.parametrize("face", [1, 2, 3, 4])
def test_the_wild_hunt_rides_by_and_may_be_watched(rare, face):
    game = rare("The Wild Hunt", face)
    game.do("watch")
    assert (game.state.scenes, game.state.pursuit, game.party.vitality) == ([], None, 20)


@pytest.mark.parametrize(("face", "rounds"), [(5, 1), (6, 2), (6, 3)])
def test_helping_the_hunt_binds_the_party_by_its_debt(rare, face, rounds):
    game = rare("The Wild Hunt", face, rounds)
    assert game.choices == {"assist", "hinder", "run"}
    game.do("assist")
    assert len(game.threads("debt")) == 1 and not game.pursuer
    game.wait_for_scene()
    game.do("refuse")
    assert game.pursuer == "The Wild Hunt" and not game.threads("debt")


@pytest.mark.parametrize("face", [1, 20])
@pytest.mark.parametrize("action", ["hinder", "run"])
def test_hindering_the_hunt_or_running_starts_a_pursuit(rare, action, face):
    game = rare("The Wild Hunt", 5, 2)
    game.do(action, d20=face)
    assert game.pursuer == "The Wild Hunt"


def promise(game, terms):
    """Give the Fae Lord a promise, and come to the moment of keeping it."""
    game.do(terms)
    if terms == "serve":
        game.enter(game.threads("errand")[0].place)
    elif terms == "wager":
        game.do("play", d20=1)
    else:
        game.do("keep")
        game.wait_for_scene()


@pytest.mark.parametrize(
    ("terms", "deed"), [("serve", "deliver"), ("wager", "pay"), ("confide", "bite")]
)
def test_good_faith_with_the_fae_lord_wins_one_favour(rare, terms, deed):
    game = rare("Fae Lord")
    assert game.choices == {"serve", "wager", "confide"}
    promise(game, terms)
    game.do(deed)
    assert [thread.kind for thread in game.state.threads] == ["favour"]


@pytest.mark.parametrize(
    ("terms", "deed", "pick"),
    [
        ("serve", "betray", 1),
        ("wager", "default", 2),
        ("confide", "tell", 3),
        ("wager", "default", 4),
    ],
)
def test_a_promise_broken_to_the_fae_lord_brings_a_lasting_penalty(rare, terms, deed, pick):
    game = rare("Fae Lord")
    promise(game, terms)
    game.do(deed, branch=pick)
    game.do("camp")
    [penalty] = game.state.boons
    assert penalty.until is None and sum(penalty.on.values()) < 0
    assert not game.threads("favour")

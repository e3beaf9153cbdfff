"""Challenges and Ordeals, their Fragments and Omens, and the Sisters."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import QUEST, table

TERRAIN = {1: "plains", 2: "forest", 3: "dead-forest"}


@pytest.fixture
def prepared(start):
    def prepared(keys="", terrain="plains", **settings):
        game = start(terrain, toml=QUEST + keys, **settings)
        game.state.quests["The Gate"].found = 2
        return game

    return prepared


def news(turn):
    return [(quest["what"], quest["about"]) for quest in turn.of("quest")]


@pytest.mark.parametrize("pool", TERRAIN)
def test_with_none_prepared_the_sisters_name_the_next_fragments_type(start, pool):
    game = start(TERRAIN[pool], toml=QUEST)
    assert news(game.special(pool, 6)) == [("hinted", "relic")]
    assert (game.fragments, game.state.scenes) == (0, [])


def test_a_sign_of_the_pattern_names_the_type_that_is_lacking_next(start):
    game = start(toml=QUEST, still=True)
    game.state.quests["The Gate"].found = 1
    assert news(game.do("move E", "2,6")) == [("hinted", "witness")]


def test_a_sign_of_the_pattern_never_begins_a_challenge(prepared):
    game = prepared(still=True)
    game.do("move E", "2,6")
    assert game.threads("lead") and not game.state.scenes


@pytest.mark.parametrize("pool", TERRAIN)
def test_with_nothing_to_prepare_the_sisters_give_a_lead(start, pool):
    game = start(TERRAIN[pool])
    game.special(pool, 6)
    assert len(game.threads("lead")) == 1


def test_fragments_are_found_in_order_where_hints_point(start):
    game, told = start(toml=QUEST), []
    for _ in range(2):
        game.do("rest 1", "1,6")
        game.enter(game.threads("fragment")[0].place)
        told += news(game.do("explore", "13"))
    assert told == [("found", "the key"), ("found", "the porter"), ("prepared", "")]
    assert game.view.is_ready("The Gate") and not game.state.scenes


def test_a_failed_search_moves_the_hint_on(start):
    game = start(toml=QUEST)
    game.special(1, 6)
    game.enter(game.threads("fragment")[0].place)
    assert game.check("explore") == ("wits", 13)
    game.do("explore", "8")  # 12, with Major Advantage
    [hint] = game.threads("fragment")
    assert game.fragments == 0 and hint.place != game.state.at


@pytest.mark.parametrize(
    ("hinted", "wits", "face", "found"),
    [(False, 13, 1, 1), (False, 12, 1, 0), (False, 13, 3, 0), (True, 13, 3, 1)],
)
def test_exploring_can_find_a_fragment_and_a_known_type_improves_the_odds(
    start, hinted, wits, face, found
):
    odds = '[house.fragments]\nin_six = 1\nknown_in_six = 3\ntypes.relic.terrains = ["plains"]'
    game = start(toml=QUEST + odds)
    if hinted:
        game.special(1, 6)
    game.do("explore", d20=wits, d6=face)
    assert game.fragments == found


@pytest.mark.parametrize(("chance", "found"), [(6, 1), (0, 0)])
def test_a_cache_can_hold_a_fragment(start, chance, found):
    game = start(toml=QUEST + table("Loot I", "1cp"), house__fragments__cache_in_six=chance)
    game.special(1, 3)
    assert game.fragments == found


@pytest.mark.parametrize("pool", TERRAIN)
def test_the_sisters_begin_a_prepared_challenge(prepared, pool):
    game = prepared(terrain=TERRAIN[pool])
    game.special(pool, 6)
    assert game.check("attempt") == ("might", 13)


@pytest.mark.parametrize(
    ("omen", "hour", "when"),
    [
        ("nightfall", 6, (1, 22)),
        ("dawn", 6, (2, 6)),
        ("nightfall", 23, (2, 22)),
        ("dawn", 23, (2, 6)),
    ],
)
def test_an_omen_sets_when_it_begins(prepared, omen, hour, when):
    game = prepared(f'omen = "{omen}"', hour=hour)
    game.special(1 if hour == 6 else 2, 6)
    assert not game.state.scenes
    begun = game.wait_for_scene().one("quest")
    assert (begun["what"], (begun["day"], begun["hour"])) == ("begun", when)
    assert (game.state.clock + 6) % 24 == when[1] and "attempt" in game.choices


def test_a_challenge_is_a_scene_of_several_checks(prepared):
    game = prepared()
    game.special(1, 6)
    game.do("attempt", "12")
    assert (game.party.vitality, game.check("attempt")) == (17, ("might", 13))
    game.do("attempt", "13")
    assert game.check("attempt") == ("wits", 16)
    assert news(game.do("attempt", "16")) == [("overcome", "")]
    assert (game.party.purse, game.state.ending) == (100, "")
    game.special(1, 6)
    assert not game.state.scenes


@pytest.mark.parametrize(
    ("action", "won"), [("resolve", True), ("resolve lost", False), ("withdraw", False)]
)
def test_a_challenge_that_is_not_won_stays_prepared(prepared, action, won):
    game = prepared()
    game.special(1, 6)
    game.do(action)
    assert (game.party.purse, game.view.is_ready("The Gate")) == (100 if won else 30, not won)


def test_an_ordeal_can_end_the_campaign(prepared):
    game = prepared("ordeal = true\nends = true", goal="0303/2")
    game.special(1, 6)
    game.do("attempt", "20")
    assert game.do("attempt", "20").one("end")["what"] == "victory"
    assert game.actions == []


def test_a_prepared_challenge_begins_at_its_own_place_and_can_be_faced_again(prepared):
    game = prepared('place = "0303/2"')
    game.do("move E")
    game.do("withdraw")
    game.do("face")
    assert "attempt" in game.choices


def test_an_unprepared_challenge_only_hints_at_its_own_place(start):
    game = start(toml=QUEST + 'place = "0303/2"')
    assert news(game.do("move E")) == [("hinted", "relic")]
    with pytest.raises(Refusal):
        game.do("face")


def test_travel_does_not_go_on_to_a_challenge_that_has_been_overcome_on_the_way(prepared):
    game = prepared('place = "0606"')
    game.special(1, 6)
    game.state.route = [game.cell("0606")]
    game.do("resolve")
    assert game.state.quests["The Gate"].done and game.state.route == []

"""The party's sheet: checks, food, Fatigue, Conditions, the pack, tasks and death."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import GRUE, table

GEAR = """
[items]
Anvil = { kind = "gear" }
Lens = { kind = "gear", bonus = { wits = 1 } }
Glass = { kind = "gear", bonus = { wits = 2 } }
"""


def test_the_default_sheet(walk):
    party = walk().party
    assert (party.size, party.vitality, party.evasion) == (2, 20, 0)
    assert (party.fatigue, party.ceiling, party.conditions) == (0, 6, {})
    assert set(party.pack) == {"Ration", "Torch"}
    assert 0 < party.slots_used < party.slots - 1 == 11


def test_each_ready_made_party_can_set_out(walk):
    sheets = walk().view.rulebook.travellers
    assert len(sheets) >= 3
    for key, sheet in sheets.items():
        game = walk(party__traveller=key)
        assert (game.party.name, game.party.members[0].skills["might"]) == (sheet.name, sheet.might)
        assert "move E" in game.actions


def test_ten_of_a_coin_make_one_of_the_next(start):
    assert start(party__purse="1gp 2sp 3cp").party.purse == 123


@pytest.mark.parametrize(
    ("wits", "face", "success"), [(0, 12, False), (0, 13, True), (3, 10, True), (-1, 13, False)]
)
def test_a_check_is_a_d20_and_a_bonus_against_a_target(start, wits, face, success):
    check = start(party__wits=wits).do("explore", str(face)).one("check")
    assert (check["skill"], check["target"], check["success"]) == ("wits", 13, success)


def test_only_the_best_gear_counts_and_only_while_carried(start):
    game = start(toml=GEAR)
    game.give("Glass")
    game.give("Lens")
    assert game.do("explore", "1").one("check")["bonus"] == 2
    game.do("drop Glass")
    game.do("move E")
    assert game.do("explore", "1").one("check")["bonus"] == 1


def test_a_condition_hampers_its_own_skill(start):
    game = start(house__conditions__Dazed="wits")
    game.do("referee condition Dazed")
    assert game.do("explore", "1").one("check")["bonus"] == -2
    assert game.do("forage", "1").one("check")["bonus"] == 0


def test_the_party_eats_a_ration_a_day_whatever_its_size(start):
    game = start(party__size=5)
    game.do("camp")
    game.do("camp")
    assert (game.party.pack["Ration"], game.party.fatigue) == (8, 0)


def test_each_day_unfed_is_one_fatigue(start):
    game = start(party__rations=1)
    fatigue = []
    for _ in range(3):
        game.do("camp")
        fatigue.append(game.party.fatigue)
    assert fatigue == [0, 1, 2]
    game.give("Ration", 5)
    game.do("camp")
    assert game.party.fatigue == 0


def test_each_mark_of_travel_beyond_ten_is_one_fatigue(start):
    game = start("swamp")
    game.pace(3)
    assert game.party.fatigue == 0
    game.do("move W")
    assert game.party.fatigue == 2
    game.do("rest 5")
    game.do("move E")
    assert game.party.fatigue == 5
    game.do("rest 6")
    game.pace(3)
    assert game.party.fatigue == 0


@pytest.mark.parametrize(("fatigue", "marks"), [(6, 2), (7, 4)])
def test_above_the_ceiling_moves_take_twice_as_long(start, fatigue, marks):
    game = start("forest")
    game.party.fatigue = fatigue
    assert game.do("move E").one("move")["marks"] == marks


def test_a_full_pack_holds_the_party_until_it_drops_something(start):
    game = start(toml=GEAR, party__rations=0, party__torches=0)
    game.give("Anvil", 12)
    assert "drop Anvil" in game.actions and "move E" not in game.actions
    for action in ("move E", "travel 0404"):
        with pytest.raises(Refusal, match="Drop"):
            game.do(action)
    game.do("drop Anvil")
    game.do("move E")
    assert (game.at, game.party.pack) == ("0303/2", {"Anvil": 11})


def test_the_pack_is_filled_only_by_name_and_never_overfilled(start):
    game = start(toml=GEAR + GRUE, party__rations=0, party__torches=0)
    game.grue("Wary")
    game.do("resolve loot 14 Anvil")
    assert not game.party.pack
    game.do("take")
    assert game.party.pack == {"Anvil": 11}
    game.do("take Anvil")
    assert game.party.immobile
    with pytest.raises(Refusal, match="room"):
        game.do("take Anvil 1")


def test_what_is_dropped_can_be_taken_up_only_where_it_lies(start):
    game = start()
    game.do("drop Ration 4")
    game.do("take Ration 1")
    assert game.party.pack["Ration"] == 7
    game.pace(1)
    with pytest.raises(Refusal):
        game.do("take")


@pytest.mark.parametrize(("face", "purse"), [("12", 30), ("13", 37)])
def test_exploring_shows_six_neighbours_and_searches_once(start, face, purse):
    game = start(toml=table("Search", "7cp"))
    game.do("explore", face)
    assert (game.state.clock, game.party.purse) == (1, purse)
    assert game.revealed == {f"0303/{n}" for n in range(7)}
    game.pace(2)
    with pytest.raises(Refusal, match="already"):
        game.do("explore")


@pytest.mark.parametrize(("face", "found"), [("12", 0), ("13", 2)])
def test_foraging_takes_two_marks_once_a_sub_hex(start, face, found):
    game = start(toml=table("Forage", "2 Ration"))
    check = game.do("forage", face).one("check")
    assert (check["skill"], game.state.clock) == ("survival", 2)
    assert game.party.pack["Ration"] == 10 + found
    with pytest.raises(Refusal, match="already"):
        game.do("forage")
    game.do("move E")
    assert "forage" in game.actions


def test_foraging_finds_rations_herbs_or_components(start):
    game = start()
    for _ in range(100):
        game.land.spent[game.state.at] = 0
        game.state.clock = 0
        game.do("forage", "20")
    kinds = {game.view.rulebook.item(name).kind for name in game.party.pack | game.state.ground}
    assert kinds == {"supply", "herb", "component"}


def test_at_no_vitality_the_journey_ends_with_an_epitaph(start):
    game = start(toml=GRUE, party__vitality=3)
    game.grue("Hostile")
    turn = game.do("fight", "2")
    assert (turn[-1]["kind"], turn[-1]["what"], turn[-1]["cause"]) == ("end", "death", "Grue")
    assert turn[-1]["text"]
    assert (game.party.vitality, game.actions) == (0, [])
    with pytest.raises(Refusal, match="over"):
        game.do("move E")


def test_the_worst_placed_living_party_can_still_act(start):
    moat = "".join(f"0303/{n} water\n" for n in range(1, 7))
    game = start("bleak-forest", moat, party__size=1, party__rations=0, party__torches=0)
    game.do("explore", "1")
    game.do("forage", "1")
    assert game.actions

"""The eighteen Special Events. The Alchemist and the Sisters have files of their own."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import GRUE, table

TERRAIN = {1: "plains", 2: "forest", 3: "dead-forest", 4: "bleak-forest"}
MINOR = "Wanderer, Magic Spring, Loot Cache, Wandering Alchemist, Glimpse, Sisters' Omen"
MODERATE = "Wanderer, Magic Fountain, Loot Cache, Wandering Alchemist, Oracle, Sisters' Omen"
MAJOR = "Wanderer, Obelisk, Loot Cache, Master Alchemist, Portal, Sisters' Warning"
COLUMNS = {pool: rows.split(", ") for pool, rows in enumerate([MINOR, MODERATE, MAJOR, MAJOR], 1)}
NEIGHBOURS = {"0302", "0402", "0403", "0304", "0203", "0202"}
LOOT = table("Loot I", "1cp") + table("Loot II", "1sp") + table("Loot III", "1gp")


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(
    ("pool", "tier"), [(1, "minor"), (2, "moderate"), (3, "major"), (4, "major")]
)
def test_each_row_and_whether_it_opens_a_scene(start, pool, tier, face):
    game = start(TERRAIN[pool])
    special = game.special(pool, face, 1).one("special")
    assert (special["name"], special["tier"]) == (COLUMNS[pool][face - 1], tier)
    assert special["text"]
    assert bool(game.state.scenes) == (face in (1, 4))


def test_the_clamped_pool_sets_the_tier(start):
    game = start("dead-forest", party__evasion=5)
    assert game.special(1, 5).one("special")["tier"] == "minor"


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("pool", "foe"), [(1, "Bandits"), (2, "Brigands"), (3, "The Wild Hunt")])
def test_the_fourth_row_is_an_alchemist_or_trouble(start, pool, foe, face):
    turn = start(TERRAIN[pool]).special(pool, 4, face)
    assert [trade["what"] for trade in turn.of("trade")] == (["alchemist"] if face <= 3 else [])
    assert [met["name"] for met in turn.of("encounter")] == ([] if face <= 3 else [foe])


def test_the_major_wild_hunt_is_the_rare_scene(start):
    game = start("dead-forest")
    assert game.special(3, 4, 4, 5).one("encounter")["rarity"] == "rare"
    assert game.choices == {"assist", "hinder", "run"}


@pytest.mark.parametrize(("face", "sign"), [(1, 1), (3, 1), (4, -1), (6, -1)])
@pytest.mark.parametrize(("pool", "strength"), [(1, 2), (2, 4), (3, 6)])
def test_a_wonder_tilts_a_save_made_at_the_end_of_its_hour(start, pool, strength, face, sign):
    game = start(TERRAIN[pool])
    game.do("referee condition Marked")
    game.special(pool, 2, face)
    save = game.do("linger", d20=13).one("check")
    assert (save["save"], save["bonus"]) == (True, sign * strength)
    assert save["hour"] == (8 if pool == 1 else 9)
    assert ("Marked" in game.party.conditions) == (sign < 0)


def test_a_spring_helps_saves_alone_and_for_one_hour(start):
    game = start(toml=GRUE)
    game.special(1, 2, 1)
    game.grue("Hostile")
    assert game.do("fight", d20=20).one("check")["bonus"] == 0
    assert game.do("flee", d20=20).one("check")["bonus"] == 2
    game.grue("Hostile")
    assert game.do("flee", d20=20).one("check")["bonus"] == 0


def test_lingering_gives_one_save_and_only_at_a_wonder(start):
    game = start()
    game.do("referee condition Marked")
    assert "linger" not in game.actions
    game.special(1, 2, 1)
    game.do("linger", d20=1)
    assert "Marked" in game.party.conditions
    with pytest.raises(Refusal):
        game.do("linger")


@pytest.mark.parametrize("face", [1, 6])
@pytest.mark.parametrize(("pool", "hexes"), [(1, set()), (2, {"0303"}), (3, {"0303", *NEIGHBOURS})])
def test_fountains_and_obelisks_anchor_however_the_die_falls(start, pool, hexes, face):
    game = start(TERRAIN[pool])
    game.special(pool, 2, face)
    assert {game.view.address(cell)[:4] for cell in game.view.anchors()} == hexes


def test_an_obelisk_in_a_corner_anchors_just_the_hexes_that_exist(start):
    game = start("dead-forest", start="0101")
    anchor = game.special(3, 2, 1).one("anchor")
    assert anchor["hexes"] == len(game.view.anchors()) == 3


@pytest.mark.parametrize(
    ("pool", "faces", "cp"),
    [
        (1, [1], 1),
        (1, [3], 3),
        (2, [1, 2], 21),
        (2, [3, 1], 13),
        (3, [2, 1], 112),
        (4, [3, 2], 123),
    ],
)
def test_a_cache_rolls_on_the_loot_tables_of_its_tier(start, pool, faces, cp):
    game = start(TERRAIN[pool], toml=LOOT)
    game.special(pool, 3, *faces)
    assert game.party.purse == 30 + cp


def test_a_loot_cache_is_rolled_even_where_one_was_found_before(start):
    game = start(toml=LOOT)
    game.special(1, 3, 1)
    game.do("rest 1", "1,3,1")
    assert game.party.purse == 32


def test_a_cache_never_fills_the_pack_unasked(start):
    game = start(toml=table("Loot I", "Boar Spear"), party__slots=7)  # 3 are in use
    game.special(1, 3, 2)
    assert game.party.pack["Boar Spear"] == game.state.ground["Boar Spear"] == 1
    game.do("take")
    assert game.party.pack["Boar Spear"] == 2


def test_a_glimpse_turns_clockwise_past_what_is_known(start):
    game = start(toml='revealed = ["0403/6", "0403/5"]')
    before = game.revealed
    game.special(1, 5)
    assert game.revealed - before == {"0303/2", "0303/3"}


def test_a_glimpse_turns_clockwise_from_the_edge_of_the_map(start):
    game = start(size=1, start="0101")
    game.special(1, 5)
    assert game.revealed == {"0101/0", "0101/2", "0101/3"}


def test_a_glimpse_follows_the_route(start):
    # The only way on from 0303/2 turns south-east.
    water = [f"0303/{n}" for n in (1, 3, 4, 5, 6)]
    game = start("plains", "".join(f"{at} water\n" for at in water))
    game.do("step 0403/4", "1,5")
    assert game.at == "0303/2"
    assert game.revealed - set(water) == {"0303/0", "0303/2", "0403/5"}


def test_an_oracle_shows_seven_whole_hexes_and_visits_none(start):
    game = start("forest")
    game.special(2, 5)
    assert game.revealed == {f"{at}/{n}" for at in {"0303", *NEIGHBOURS} for n in range(7)}
    assert sum(map(game.view.visited, game.view.cells())) == 2


def test_an_oracle_in_a_corner_shows_the_hexes_that_exist(start):
    game = start("forest", start="0101")
    game.special(2, 5)
    assert (game.hexes_revealed, len(game.revealed)) == ({"0101", "0102", "0201"}, 21)


@pytest.fixture
def portal(start):
    known = 'revealed = ["0606", "0101/3", "0501/0", "0501/4"]'
    game = start("dead-forest", "0501/0 water\n", known)
    game.special(3, 5)
    return game


@pytest.mark.parametrize(
    ("named", "landing"),
    [("0606", "0606/0"), ("0606/4", "0606/4"), ("0101", "0101/3"), ("0501", "0501/4")],
)
def test_a_portal_is_an_instant_entry_that_shows_nothing_between(portal, named, landing):
    clock, known = portal.state.clock, portal.revealed
    turn = portal.do(f"portal {named}")
    assert (portal.at, portal.state.clock, portal.revealed) == (landing, clock, known)
    assert turn.one("danger")["at"] == landing


@pytest.mark.parametrize("place", ["0505", "0101/0", "0501/0", "0303", "0303/0", "0909"])
def test_a_portal_refuses_a_bad_landing_and_stays_usable(portal, place):
    with pytest.raises(Refusal):
        portal.do(f"portal {place}")
    portal.do("portal 0606")
    assert portal.at == "0606/0"


def test_a_portal_is_one_way(portal):
    portal.do("portal 0606")
    with pytest.raises(Refusal, match="no Portal"):
        portal.do("portal 0303")


def test_a_portal_waits_in_its_own_sub_hex(portal):
    portal.do("move W")
    assert "portal 0606" not in portal.actions
    portal.do("move E")
    assert "portal 0606" in portal.actions


def test_a_portal_lasts_until_a_recursion_takes_its_hex(portal):
    portal.do("recursion")
    assert portal.view.at_portal()
    portal.do("move E")
    portal.do("recursion")
    portal.do("move W")
    assert not portal.view.at_portal()

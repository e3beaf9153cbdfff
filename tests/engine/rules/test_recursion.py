"""Recursions, and paths that are shut for good."""

from collections import Counter

import pytest

from crawler.base import hexes
from crawler.engine.view import View
from tests.engine.play import WAYS

BANDS = ("dead-forest", "dead-forest", "dead-forest", "hills", "hills", "swamp")
LAND = "".join(
    f"{column:02}{row:02} {BANDS[column - 1]}\n" for column in range(1, 7) for row in range(1, 7)
)
SLIDE = """
[items.Keg]
kind = "supply"
stack = 60
use = [{ do = "path", change = "shut-ahead" }]
"""


def terrain(game, prefix=""):
    """The true terrain of each sub-hex whose address starts so."""
    view = View(game.journey, referee=True)
    true = {view.address(cell): view.terrain(cell).name for cell in view.cells()}
    return {at: name for at, name in true.items() if at.startswith(prefix)}


def reachable(game):
    view, seen, edge = View(game.journey, referee=True), {game.state.at}, [game.state.at]
    for cell in edge:
        for way, near in enumerate(hexes.neighbours(cell)):
            if near not in seen and view.may_enter(near) and not view.is_shut(cell, way):
                seen.add(near)
                edge.append(near)
    return seen


def test_the_partys_hex_and_named_hexes_are_kept_with_their_sites(start):
    game = start(lines=LAND + '0606 tower "Spire"\n0606/2 desert\n', toml='revealed = ["Spire"]')
    kept = terrain(game, ("0303", "0606"))
    for _ in range(5):
        game.do("recursion")
        assert terrain(game, ("0303", "0606")) == kept
    assert game.view.site(game.cell("0606")).name == "Spire"


def test_every_other_hex_loses_its_sites_and_returns_to_the_fog(start):
    game = start(lines=LAND + "0505 ruin\n0101 village\n", toml='revealed = ["0505", "0101"]')
    game.do("explore", "1")
    game.do("recursion")
    assert game.revealed == {f"0303/{n}" for n in range(7)}
    assert not View(game.journey, referee=True).sites()
    assert "settlement" not in terrain(game).values()


def test_the_partys_hex_is_remade_once_the_party_has_left_it(start):
    game = start(lines="0303 swamp\n")
    game.do("recursion")
    game.enter(game.cell("0505"))
    seen = set()
    for _ in range(4):
        game.do("recursion")
        seen.add(terrain(game)["0303/0"])
    assert "plains" in seen and game.hexes_revealed == {"0505"}


@pytest.mark.parametrize("remade_first", [False, True])
def test_an_anchor_lasts_through_every_later_recursion(start, remade_first):
    game = start(lines=LAND)
    if remade_first:
        game.do("recursion")
    game.special(3, 2, 1)
    anchored = ("0303", "0302", "0402", "0403", "0304", "0203", "0202")
    game.do("referee reveal 0403")
    kept = terrain(game, anchored)
    game.enter(game.cell("0606"))
    for _ in range(5):
        game.do("recursion")
        assert terrain(game, anchored) == kept
    assert {"0303", "0403"} <= game.hexes_revealed


def test_water_rivers_roads_and_shut_paths_stay(start):
    lines = LAND + "0505 water\n0102/3 water\n0101-0601 road\n0106-0606 river\n"
    game = start(lines=lines, toml=SLIDE)
    game.give("Keg")
    game.do("use Keg")
    game.enter(game.cell("0606"))
    view = View(game.journey, referee=True)

    def fixtures():
        water = {at for at, name in terrain(game).items() if name == "water"}
        return water, [cells for _, cells in view.lines()], view.shut_paths(), reachable(game)

    before = fixtures()
    for _ in range(3):
        game.do("recursion")
        assert fixtures() == before
    assert [len(part) for part in before[:3]] == [8, 2, 2]


def test_the_new_land_differs_but_keeps_the_maps_mix_and_lies_in_patches(start):
    game = start(lines=LAND)
    grid, before, changed = game.view.grid, terrain(game), []
    for _ in range(10):
        game.do("recursion")
        now = terrain(game)
        main = {game.cell(at): name for at, name in now.items() if at.endswith("/0")}
        mix = Counter(main.values())
        assert mix == pytest.approx({"dead-forest": 18, "hills": 12, "swamp": 6}, abs=4)
        # Shuffled hexes would match about 39 in 100 of their neighbours.
        pairs = [main[a] == main[b] for a in main for b in grid.hexes_around(a) if b in main]
        assert sum(pairs) / len(pairs) > 0.5
        changed.append(sum(now[at] != before[at] for at in now) / len(now))
        before = now
    assert min(changed) > 0 and sum(changed) / len(changed) > 0.3


def test_a_lead_is_lost_with_its_hex(start):
    game = start(house__leads__steps=5)
    game.special(1, 6)
    assert game.do("recursion").one("thread")["what"] == "lost"
    assert not game.state.threads


def test_a_goal_and_an_errand_keep_their_places(rare):
    game = rare("Hag Coven", 3, lines=LAND, goal="0606")
    game.do("agree")
    [errand] = game.threads("errand")
    place = errand.place
    game.do("recursion")
    assert game.view.goal == game.cell("0606")
    assert {place, game.view.goal} <= reachable(game)
    game.enter(place)
    assert "unpick" in game.choices


@pytest.mark.parametrize(
    ("every", "omens", "remade"), [(3, [3, 6], [4, 7]), (2, [2, 4, 6], [3, 5, 7])]
)
def test_a_timed_recursion_has_omens_the_day_before(start, every, omens, remade):
    game = start(recursion__every_days=every)
    told = [event for _ in range(6) for event in game.do("camp").of("recursion")]
    assert [event["day"] for event in told if event["what"] == "omen"] == omens
    assert [event["day"] for event in told if event["what"] == "remade"] == remade


def test_no_recursion_comes_unless_the_campaign_says_so(start):
    game = start()
    assert not any(game.do("camp").of("recursion") for _ in range(12))


def test_a_shut_path_is_barred_from_both_ends(start):
    game = start(toml=SLIDE)
    game.give("Keg")
    game.do("use Keg")
    assert "move E" not in game.actions
    game.do("move NE")
    game.do("move SE")
    assert game.at == "0303/2" and "move W" not in game.actions


def test_shutting_the_only_path_opens_another_way(start):
    game = start(lines="".join(f"0303/{n} water\n" for n in (1, 3, 4, 5, 6)), toml=SLIDE)
    game.give("Keg")
    game.do("use Keg")
    assert "move E" not in game.actions
    game.do("travel 0403")
    assert game.at == "0403/0"


@pytest.mark.parametrize("seed", "123")
def test_no_run_of_shut_paths_cuts_the_party_off_from_anywhere(start, seed):
    lines = "0101/3 water\n0102/1 water\n0201/5 water\n0202/0 water\n"
    game = start(lines=lines, toml=SLIDE, size=2, start="0101", seed=seed)
    game.give("Keg", 60)
    ground = reachable(game)
    for _ in range(60):
        game.do("use Keg")
        assert ground <= reachable(game)
        ways = [way for n, way in enumerate(WAYS) if game.view.is_open(n)]
        game.state.clock = game.party.marched = 0
        game.do(f"move {game.view.dice.pick(ways, 'way')}")

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.base import hexes
from crawler.base.hexes import Hex
from crawler.files import rulebooks
from crawler.world.atlas import Atlas
from crawler.world.generation import generate
from crawler.world.landforms import Landforms

BOOK = rulebooks.load()


def likeness(terrain, grid):
    """The share of pairs of touching hexes that have one terrain."""
    pairs = [(a, b) for a in terrain for b in grid.hexes_around(a) if b in terrain]
    return sum(terrain[a] == terrain[b] for a, b in pairs) / len(pairs)


@settings(max_examples=40)
@given(st.integers(1, 14), st.integers(1, 14), st.sampled_from([7, 19, 37]), st.text(max_size=3))
def test_start_and_goal_are_always_joined_by_road(columns, rows, sub_hexes, seed):
    sheet, start, goal = generate((columns, rows), seed, sub_hexes, BOOK.tables)
    atlas = Atlas(sheet, BOOK.barriers)
    assert len(sheet.hexes) == columns * rows
    assert atlas.joins(start, goal, lambda _, to: to in atlas.roads)
    assert sheet.sites[start].name
    assert sheet.sites[goal].name


@pytest.mark.parametrize("seed", "abc")
def test_a_region_is_believable(seed):
    sheet = generate((30, 20), seed, 7, BOOK.tables).drawn
    grid = hexes.grid(7)
    assert likeness(sheet.hexes, grid) > 0.6  # shuffled, it would be about 0.25
    assert 0.05 < len(sheet.patches) / (7 * 600) < 0.3
    assert {"plains", "forest", "hills", "mountains", "water"} <= set(sheet.hexes.values())
    assert {"road", "river"} <= {line.kind for line in sheet.lines}
    named = [site.name for site in sheet.sites.values() if site.name]
    assert len(named) == len(set(named)) > 20

    hearts = [centre for centre, terrain in sheet.hexes.items() if terrain == "bleak-forest"]
    around = [sheet.hexes.get(near) for centre in hearts for near in grid.hexes_around(centre)]
    assert hearts
    assert "forest" not in around
    assert "dead-forest" in around


@pytest.mark.parametrize("seed", "abc")
def test_rivers_run_downhill_to_water_another_river_or_the_edge(seed):
    grid = hexes.grid(7)
    land = Landforms(grid, [grid.centre(Hex(c, r)) for c in range(30) for r in range(20)], seed)
    wet = set()
    for course in land.rivers():
        heights = [land.height[centre] for centre in course if centre in land.height]
        assert all(above > below for above, below in pairwise(heights))
        assert course[-1] in wet or land.terrain.get(course[-1], "water") == "water"
        wet.update(course)
    assert wet


def test_a_seed_gives_one_map(crawler, tmp_path):
    for name, seed in ("a.txt", 1), ("b.txt", 1), ("c.txt", 2):
        crawler("generate", "--size", "8x6", "--seed", seed, "-o", name)
    a, b, c = ((tmp_path / name).read_text() for name in ("a.txt", "b.txt", "c.txt"))
    assert a == b != c
    assert len(crawler.json("map", "a.txt")["cells"]) == 8 * 6 * 7


@pytest.mark.parametrize("size", ["0x5", "ten", "5", "268x267", "99999999x99999999"])
def test_a_bad_or_vast_size_is_refused(crawler, size, tmp_path):
    assert "size" in crawler.refuses("generate", "--size", size, "-o", "a.txt")
    assert not (tmp_path / "a.txt").exists()

import math
from itertools import pairwise

import matplotlib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.base import hexes
from crawler.base.errors import Malformed
from crawler.base.hexes import STEPS, Hex

grids = st.sampled_from([7, 19, 37]).map(hexes.grid)
any_hex = st.builds(Hex, st.integers(-9999, 9999), st.integers(-9999, 9999))


@pytest.mark.parametrize(
    ("start", "around"),
    [
        ("0202/0", "0202/1 0202/2 0202/3 0202/4 0202/5 0202/6"),
        ("0202/1", "0302/5 0302/4 0202/2 0202/0 0202/6 0201/3"),
        ("0202/2", "0302/4 0303/6 0303/5 0202/3 0202/0 0202/1"),
        ("0202/4", "0202/0 0202/3 0203/6 0103/2 0103/1 0202/5"),
    ],
)
def test_neighbours_clockwise_from_north_east(start, around):
    grid = hexes.grid(7)
    assert hexes.grid(7).directions == ("NE", "E", "SE", "SW", "W", "NW")
    assert [grid.address(cell) for cell in hexes.neighbours(grid.parse(start))] == around.split()


@given(grids, any_hex, st.integers(0, 36))
def test_an_address_reads_back_and_each_sub_hex_has_one_hex(grid, hex_, number):
    cell = grid.cells_of(grid.centre(hex_))[number % grid.size]
    assert grid.address(cell) == f"{hex_}/{number % grid.size}"
    assert grid.parse(grid.address(cell)) == cell
    assert grid.locate(cell) == hex_


@given(grids, st.builds(Hex, st.integers(-3, 3), st.integers(-3, 3)), st.integers(0, 5))
def test_every_step_is_undone_by_its_opposite(grid, hex_, way):
    for cell in grid.cells_of(grid.centre(hex_)):
        there = grid.parse(grid.address(cell + STEPS[way]))
        assert hexes.distance(cell, there) == 1
        assert there + STEPS[(way + 3) % 6] == cell


@pytest.mark.parametrize(
    ("hex_", "text"), [((2, 2), "0202"), ((-1, -12), "-01-12"), ((112, 104), "112.104")]
)
def test_how_hexes_are_written(hex_, text):
    assert str(Hex(*hex_)) == text


def test_outer_rings_carry_on_from_their_own_north_east_corners():
    grid = hexes.grid(37)
    centre = grid.parse("0202")
    assert [grid.parse(f"0202/{n}") - centre for n in (1, 7, 19)] == [
        n * STEPS[0] for n in (1, 2, 3)
    ]
    assert grid.parse("0202/8") == grid.parse("0202/7") + STEPS[2]


@pytest.mark.parametrize("text", ["", "202", "0202/7", "0202/-1", "02 02", "٠٢٠٢", "12345.1"])
def test_a_bad_address_is_refused(text):
    with pytest.raises(Malformed):
        hexes.grid(7).parse(text)


@given(grids, any_hex, st.integers(-20, 20), st.integers(-20, 20))
def test_a_straight_run_is_a_shortest_walk_and_the_same_both_ways(grid, hex_, q, r):
    a = grid.centre(hex_)
    b = a + hexes.cell_at(q, r)
    run = hexes.straight_run(a, b)
    assert len(run) == max(abs(q), abs(r), abs(q + r)) + 1
    assert all(later - earlier in STEPS for earlier, later in pairwise(run))
    assert hexes.straight_run(b, a) == run[::-1]


@pytest.mark.parametrize("size", [7, 19, 37])
def test_pictures_stand_columns_upright_with_even_ones_half_a_hex_lower(size):
    grid, across = hexes.grid(size), math.sqrt(size)
    origin = grid.point(grid.parse("0101"))
    assert grid.point(grid.parse("0140")) - origin == pytest.approx(39j * across)
    assert grid.point(grid.parse("0201")) - origin == pytest.approx(
        across * complex(math.sqrt(3) / 2, 0.5)
    )


def test_our_sub_hexes_are_hexalattice_s_lattice_turned():
    matplotlib.use("Agg")
    from hexalattice.hexalattice import create_hex_grid

    grid = hexes.grid(7)
    assert math.degrees(grid.tilt) == pytest.approx(10.9, abs=0.05)
    centres, _ = create_hex_grid(nx=21, ny=21, do_plot=False, keep_x_sym=False)
    turn = complex(math.cos(grid.tilt), math.sin(grid.tilt))
    theirs = [complex(x, y) * turn for x, y in centres]
    for centre in [0, *grid.hexes_around(0)]:
        for cell in grid.cells_of(centre):
            assert min(abs(grid.point(cell) - point) for point in theirs) < 1e-6

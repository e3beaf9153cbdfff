"""Where simulated parties walk, meet trouble and die, drawn by hexalattice."""

import base64
import io
import math
from collections import Counter
from typing import Any, Final

import matplotlib

matplotlib.use("Agg")  # hexalattice loads pyplot, which would otherwise look for a screen

import numpy as np
from hexalattice.hexalattice import plot_single_lattice_custom_colors
from matplotlib import colors
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from crawler.base.hexes import Cell, Hex
from crawler.state.campaign import Campaign
from crawler.world.drawn_map import ROADS

_MOST_CELLS: Final = 6_000
"""On a larger map, whole hexes are drawn in place of sub-hexes."""
_MOST_NAMES: Final = 16
_MOST_NUMBERS: Final = 24


def draw(campaign: Campaign, counts: Counter[Cell], runs: int, unit: str, most: int) -> str:
    """A PNG, as a data address. Its scale reaches at least to a count of `most`."""
    atlas, grid = campaign.atlas, campaign.atlas.grid
    terrain, across, turn = atlas.terrain, 1.0, math.degrees(grid.tilt)
    if len(terrain) > _MOST_CELLS:
        terrain, across, turn = atlas.drawn.hexes, math.sqrt(grid.size), 30
        by_hex = Counter[Cell]()
        for cell, count in counts.items():
            by_hex[grid.hex_of(cell)] += count
        counts = by_hex

    top = max(most, *counts.values()) / runs
    heat = ScalarMappable(colors.PowerNorm(0.6, 0, top), matplotlib.colormaps["YlOrRd"])
    points = np.array([grid.point(cell) for cell in terrain])
    rates = np.array([counts[cell] / runs for cell in terrain])
    land = np.array(
        [colors.to_rgba(campaign.rulebook.terrains[t].colour, 0.45) for t in terrain.values()]
    )
    faces = np.where((rates > 0)[:, None], heat.to_rgba(rates), land)

    figure = Figure(figsize=(9, 6), layout="constrained")
    axes: Any = figure.add_subplot()
    plot_single_lattice_custom_colors(
        points.real, -points.imag, faces, "white", across, 0, turn, line_width=0.3, h_ax=axes
    )
    for line, cells in atlas.runs:
        if line.kind in ROADS:
            run = np.array([grid.point(cell) for cell in cells])
            axes.plot(run.real, -run.imag, color="#5a3a1a", linewidth=0.8)
    _rule(campaign, axes)
    keys = [
        Patch(color=colors.to_rgba(campaign.rulebook.terrains[t].colour, 0.45), label=t)
        for t in sorted(set(terrain.values()))
    ]
    legend = axes.legend(
        handles=keys,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=6,
        frameon=False,
        fontsize=8,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    _name_places(campaign, axes)
    figure.colorbar(heat, ax=axes, shrink=0.5, label=f"{unit} a run")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120, bbox_inches="tight", metadata={"Software": None})
    return f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"


def _rule(campaign: Campaign, axes: Any) -> None:
    """Column numbers above, and row numbers to the left."""
    grid, (first, last) = campaign.atlas.grid, campaign.atlas.corners
    every = 1 + max(last.column - first.column, last.row - first.row) // _MOST_NUMBERS
    columns = range(first.column, last.column + 1, every)
    rows = range(first.row, last.row + 1, every)
    across = [grid.point(grid.centre(Hex(column, first.row))).real for column in columns]
    down = [-grid.point(grid.centre(Hex(first.column, row))).imag for row in rows]
    axes.set_xticks(across, [f"{column:02}" for column in columns])
    axes.set_yticks(down, [f"{row:02}" for row in rows])
    axes.tick_params(length=0, labelsize=8, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)


def _name_places(campaign: Campaign, axes: Any) -> None:
    sites = campaign.atlas.sites
    named = [cell for cell, site in sites.items() if site.name and site.kind]
    ends = [cell for cell in (campaign.start, campaign.goal) if cell is not None]
    for cell in dict.fromkeys(ends + (named if len(named) <= _MOST_NAMES else [])):
        point = campaign.atlas.grid.point(cell)
        axes.plot(point.real, -point.imag, "k.", markersize=4)
        axes.annotate(
            str(sites.get(cell) or campaign.atlas.grid.address(cell)),
            (point.real, -point.imag),
            xytext=(0, 7),
            textcoords="offset points",
            ha="center",
            fontsize=7,
            parse_math=False,
            bbox={"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 1},
        )

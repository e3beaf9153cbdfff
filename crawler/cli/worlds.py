"""Commands for maps and users' own files."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from crawler.base.errors import Refusal
from crawler.cli import common

if TYPE_CHECKING:
    from crawler.content.rulebook import Rulebook
    from crawler.engine.chart import Chart
    from crawler.files.outputs import Output
    from crawler.world.drawn_map import DrawnMap

_ENDINGS = (".svg", ".png", ".html", ".txt")
_MOST_SHOWN = 300


@click.command("map")
@common.save_argument(metavar="SAVE|MAPFILE|CAMPAIGN")
@common.referee
@click.option("--players", is_flag=True, help="Show only what the players know.")
@common.output(".svg, .png, a gazetteer's .html, or Text Mapper .txt")
@common.ascii_only
@common.as_json
def map_(
    save: str,
    referee: bool,
    players: bool,
    output: Path | None,
    force: bool,
    ascii_only: bool,
    as_json: bool,
) -> None:
    """Show or draw a journey's map, a map file, or a campaign's map and key."""
    from crawler.base import names
    from crawler.engine.chart import Chart
    from crawler.files import campaigns, rulebooks
    from crawler.play.saved_game import SavedGame
    from crawler.play.seats import Seat
    from crawler.saves import save_file
    from crawler.world.atlas import Atlas

    if referee and players:
        raise Refusal("Choose --referee or --players, and not both.")
    target, path, view = _target(output, force) if output else None, Path(save), None
    is_ours = names.find(save, campaigns.shipped()) and not save_file.locate(save).exists()
    is_campaign = path.suffix.lower() == ".toml" or is_ours
    is_map = path.suffix.lower() not in ("", ".db") or (not path.suffix and path.exists())
    if is_campaign and not players:
        campaign = campaigns.load(save)
        common.warn(campaign.warnings)
        rulebook, drawn = campaign.rulebook, campaign.atlas.drawn
        chart = Chart.of_atlas(campaign.atlas, rulebook, campaign.settings.title)
    elif is_map and not players:
        (drawn, warnings), rulebook = campaigns.read_map(path), rulebooks.load()
        common.warn(warnings)
        chart = Chart.of_atlas(Atlas(drawn, rulebook.barriers), rulebook, path.stem)
    else:
        if is_campaign or is_map:  # the players know what they would on setting out
            given = (save, None) if is_campaign else (None, save)
            opened = SavedGame.begin(campaigns.load(*given), "")
        else:
            opened = common.open_save(save)
        with opened as game:
            seat = Seat(game, "referee" if referee else "solo")
            view, rulebook = seat.view, game.view.rulebook
            chart, drawn = seat.chart(with_key=True), game.campaign.atlas.drawn
            drawn = chart.drawn(drawn if view.sees_all else None)
    if target:
        _write(target, chart, drawn, rulebook)
    if as_json:
        common.print_json(_as_json(chart))
    elif not output:
        from crawler.terminal import maps
        from crawler.terminal.look import Look

        look = Look(ascii_only)
        for line in maps.whole(chart, look, view):
            look.print(line)


def _target(path: Path, force: bool) -> "Output":
    from crawler.files.outputs import Output

    return Output(path, _ENDINGS, force, is_map=path.suffix.lower() == ".txt")


def _write(
    to: "Output", chart: "Chart", drawn: "DrawnMap", rulebook: "Rulebook", heading: str = ""
) -> None:
    from crawler.export.pictures import drawing
    from crawler.files import textmapper_out

    if to.ending == ".txt":
        to.write(heading + textmapper_out.write(drawn, rulebook))
    elif to.ending == ".html":
        from crawler.export import gazetteer

        to.write(gazetteer.write(chart))
    elif to.ending == ".svg":
        to.write(drawing.draw(chart).svg)
    else:
        from crawler.export.pictures import painting

        to.write(painting.png(drawing.draw(chart)))
    common.wrote(to.path)


def _as_json(chart: "Chart") -> dict[str, Any]:
    from crawler.world.drawn_map import ROADS

    grid, anchors, walked, portals = (
        chart.grid,
        set(chart.anchors),
        set(chart.walked),
        chart.portals,
    )
    roads, rivers = chart.along(*ROADS), chart.along("river")
    cells = [
        {
            "at": grid.address(cell),
            "terrain": chart.cells[cell],
            "anchored": centre in anchors,
            "visited": cell in walked,
            "road": cell in roads,
            "river": cell in rivers,
            "portal": cell in portals,
            "site": (site := chart.sites.get(cell)) and {"kind": site.kind, "name": site.name},
        }
        for centre in sorted(chart.hexes, key=grid.locate)
        for cell in grid.cells_of(centre)
        if cell in chart.cells
    ]
    return {
        "cells": cells,
        "hexes": {
            str(grid.locate(c)): chart.hexes[c] for c in sorted(chart.hexes, key=grid.locate)
        },
        "party": None if chart.party is None else grid.address(chart.party),
        "goal": None if chart.goal is None else grid.address(chart.goal),
    }


@click.command()
@click.option("--size", default="30x20", show_default=True, metavar="CxR", help="Columns and rows.")
@click.option(
    "--sub-hexes", type=click.Choice(["1", "7", "19", "37"]), default="7", help="To a hex."
)
@click.option("--no-heart", is_flag=True, help="No Dead or Bleak Forest.")
@click.option("--key", type=click.Path(path_type=Path), help="Stock it, and write its key: .md.")
@click.option("--tables", metavar="FILE", multiple=True, help="Your tables, in place of ours.")
@common.seed
@common.output("Text Mapper .txt, .svg or .png")
@common.as_json
def generate(
    size: str,
    sub_hexes: str,
    no_heart: bool,
    key: Path | None,
    tables: tuple[str, ...],
    seed: str | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Make a new map, and a key for it."""
    from crawler.engine.chart import Chart
    from crawler.files import campaigns
    from crawler.files.outputs import Output
    from crawler.files.sources import Sources
    from crawler.world import generation
    from crawler.world.atlas import Atlas

    if output is None:
        raise Refusal("Say where to write it: -o region.txt")
    if output.suffix.lower() == ".html":
        raise Refusal("Write the map as .txt. A campaign of it and its key makes a gazetteer.")
    target, key_target = _target(output, force), key and Output(key, [".md"], force, is_map=True)
    seed, sources = " ".join(common.fresh_seed(seed).split()), Sources()
    sources.include(list(tables), Path())
    rulebook, _ = sources.rulebook()
    sources.findings.raise_any()
    columns_and_rows = generation.parse_size(size)
    drawn, *ends = generation.generate(
        columns_and_rows, seed, int(sub_hexes), rulebook.tables, not no_heart
    )
    atlas = Atlas(drawn, rulebook.barriers)
    start, goal = map(atlas.grid.address, ends)
    first, last = (drawn.sites[end] for end in ends)
    told = f"Seed {seed}. A road joins {start} ({first}) and {goal} ({last})."
    if key_target:
        key_target.write(campaigns.stocked(drawn, seed, rulebook))
        common.wrote(key_target.path)
    _write(target, Chart.of_atlas(atlas, rulebook, output.stem), drawn, rulebook, f"# {told}\n")
    if as_json:
        common.print_json({"seed": seed, "start": start, "goal": goal, "hexes": len(drawn.hexes)})
    else:
        click.echo(told)


@click.command()
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@common.as_json
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """List every problem in maps, tables and campaigns, and show how each table was read."""
    from crawler.base.errors import Problems
    from crawler.base.names import printable
    from crawler.base.tables import short_name
    from crawler.files import checking

    reports, wrong = [], list[str]()
    for path in paths:
        (what, warnings, tables), problems = checking.Checked("", [], []), list[str]()
        try:
            what, warnings, tables = checking.check(path)
        except Problems as found:
            problems, warnings = found.problems, found.warnings
        except Refusal as refusal:
            problems = [str(refusal)]
        common.warn(warnings)
        read = [
            {"name": short_name(t.name), "dice": str(t.dice), "rows": len(t.rows)} for t in tables
        ]
        if not as_json and not problems:
            click.echo(printable(f"{path}: sound. It holds {what}."))
            for line in dict.fromkeys(map(checking.how_read, tables[:_MOST_SHOWN])):
                click.echo(printable(f"  {line}"))
            if more := tables[_MOST_SHOWN:]:
                click.echo(f"  and {len(more):,} more, which --json lists.")
        told = {"problems": problems, "warnings": warnings, "tables": read}
        reports.append({"file": printable(str(path)), **told})
        wrong += problems
    if as_json:
        common.print_json({"files": reports})
    if wrong:
        raise Problems(wrong)

"""Commands that give a journal or a log to read."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from crawler import __version__
from crawler.base.errors import Malformed, Refusal
from crawler.base.limits import MOST_DAYS
from crawler.cli import common
from crawler.cli.common import World

if TYPE_CHECKING:
    from crawler.files.outputs import Output
    from crawler.story.document import Document

_FORMATS = ".md, .html, .csv, .json or .txt"
_USUAL_DAYS = 7

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "day": {"bold": True},
    "heading": {"bold": True},
    "dice": {"dim": True},
}

no_dice = click.option("--no-dice", is_flag=True, help="Leave the dice out.")
lonelog = click.option("--lonelog", is_flag=True, help="Write Markdown in Lonelog notation.")


def _show(document: "Document", output: "Output | None", as_json: bool, lonelog: bool) -> None:
    from crawler.export import formats, plain

    if output:
        formats.write(document, output, lonelog)
        common.wrote(output.path)
    if as_json:
        sys.stdout.buffer.writelines(formats.render(document, ".json"))
    elif lonelog and not output:
        sys.stdout.buffer.writelines(formats.render(document, ".md", lonelog))
    elif not output:
        styles = _STYLES if sys.stdout.isatty() and not os.environ.get("NO_COLOR") else {}
        lines = plain.wrapped(document.lines(), common.width())
        styled = (
            click.style(line, **styles[role]) if role in styles else line for role, line, _ in lines
        )
        sys.stdout.writelines(f"{line}\n" for line in styled)
    sys.stdout.flush()


def _days(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,6})(?:[-–]([0-9]{1,6}))?", text.strip())
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise Malformed("--day takes a day or a run of days, such as 3 or 2-5.")
    return int(found[1]), int(found[2] or found[1])


@click.command()
@common.save_argument()
@click.option("--search", metavar="WORDS", help="Only entries with all these words.")
@click.option("--day", metavar="N[-M]", help="Only these days.")
@click.option("--place", metavar="PLACE", help="Only this hex or sub-hex.")
@click.option("--kind", "kinds", metavar="KIND", multiple=True, help="Only encounter, note, ...")
@common.referee
@click.option("--players", is_flag=True, help="Leave out notes, rolls, rulings and the key.")
@no_dice
@lonelog
@common.output(_FORMATS)
@common.as_json
def journal(
    save: str,
    search: str | None,
    day: str | None,
    place: str | None,
    kinds: tuple[str, ...],
    referee: bool,
    players: bool,
    no_dice: bool,
    lonelog: bool,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Read, search or export a journey's journal."""
    from crawler.base import names
    from crawler.export import formats
    from crawler.play import journals
    from crawler.play.seats import Seat
    from crawler.state import events
    from crawler.state.entries import Filter

    if players and referee:
        raise Malformed("Give --players or --referee, and not both.")
    target = formats.target(output, force, lonelog)
    with common.open_save(save) as game:
        seat = Seat(game, "players" if players else "referee" if referee else "solo")
        view, where = seat.view, ""
        if place:
            cell = view.place(place)
            where = view.address(cell) if "/" in place else str(view.grid.locate(cell))
        kinds = tuple(names.match(kind, events.KINDS, "kind of entry") for kind in kinds)
        only = Filter(search or "", _days(day), where, kinds)
        mapped = output is not None and output.suffix.lower() == ".html"
        document = journals.of_save(seat, only, not no_dice, mapped)
        document.preface[:0] = [f"Seed {game.journey.seed}."] if referee else []
        _show(document, target, as_json, lonelog)


@click.command()
@common.world
@click.option(
    "--to", "stops", metavar="PLACE", multiple=True, help="A stop, or 'goal'. With none, it roams."
)
@click.option(
    "--days", type=click.IntRange(1, MOST_DAYS), help="How many days. [7, or until the last stop]"
)
@click.option("--from", "after", metavar="SAVE", help="Carry on from a save, which is not changed.")
@click.option("--until", type=click.IntRange(1), metavar="DAY", help="Stop at the end of this day.")
@click.option("--pace", metavar="PACE", help="normal, scouted or noisy.")
@click.option("--safest", is_flag=True, help="Take the safest route, not the quickest.")
@click.option("--resolve", is_flag=True, help="Let the autopilot play each scene out, as a tale.")
@click.option("--policy", metavar="NAME", help="That autopilot: cautious, bold or explorer.")
@click.option("--players", is_flag=True, help="A players' copy, with no spoilers.")
@click.option("--save", metavar="SAVE", help="Keep it as a new save too.")
@no_dice
@lonelog
@common.output(_FORMATS)
@common.as_json
def log(
    world: World,
    stops: tuple[str, ...],
    days: int | None,
    after: str | None,
    until: int | None,
    pace: str | None,
    safest: bool,
    resolve: bool,
    policy: str | None,
    players: bool,
    save: str | None,
    no_dice: bool,
    lonelog: bool,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Roll days of travel in advance, for a Referee."""
    from crawler.base import names
    from crawler.base.hexes import distance
    from crawler.base.words import count
    from crawler.content.terms import PACES
    from crawler.export import formats
    from crawler.play import journals, log
    from crawler.play.autopilot.temper import TEMPERS
    from crawler.play.saved_game import SavedGame
    from crawler.state.hours import DAWN_HOUR, day_of, hour_of

    target = formats.target(output, force, lonelog)
    if after and world.is_given:
        raise Refusal(
            "A save has its campaign and seed already. Leave out either those, or --from."
        )
    if days and until:
        raise Refusal("Give --days or --until, not both.")
    manner = names.match(pace, PACES, "pace") if pace else None
    policy = names.match(policy or "cautious", TEMPERS, "policy") if resolve or policy else ""
    new_save = common.new_save(save) if save else None

    game = (
        common.open_save(after) if after else SavedGame.begin(world.load(), world.seed, bool(save))
    )
    with game:
        campaign, state = game.campaign, game.view.state
        if state.ending:
            raise Refusal("That journey is over. Undo its last turn, or name another.")
        history, today = game.entries() if after else [], day_of(state.clock)
        last_day = until or today - 1 + (days or (MOST_DAYS if stops else _USUAL_DAYS))
        if not today <= last_day < today + MOST_DAYS:
            raise Refusal(f"It is day {today}. Give a day from then to {MOST_DAYS:,} days on.")
        remarks = []
        if history and hour_of(now := state.clock) != DAWN_HOUR:
            remarks.append(f"Day {today} has been played already, as far as {hour_of(now):02}:00.")
        cells = [campaign.ground(place, "stop") for place in stops]
        log.roll(game, log.Itinerary(cells, last_day, manner, safest, policy))
        if cells and state.at != cells[-1] and not state.ending:
            remarks.append(
                f"It stops {count(distance(state.at, cells[-1]), 'step')} short of {stops[-1]}."
            )
        if new_save:
            game.save_as(new_save)
    # The last camp ends at dawn on the day after. That morning opens the next log.
    morning = [entry for entry in history if entry.day == today]
    rolled = [entry for turn in game.unsaved for entry in turn.entries]
    entries = [entry for entry in morning + rolled if entry.day <= last_day]
    words = ["--from", after] if after else world.arguments()
    words += [word for stop in stops for word in ("--to", stop)]
    named = {"--days": days, "--until": until, "--pace": manner, "--policy": policy}
    words += [str(word) for pair in named.items() if pair[1] for word in pair]
    command = shlex.join(["crawler", "log", *words, *(["--safest"] if safest else [])])
    again = f"Seed {game.journey.seed}. Hexcrawler {__version__}. To make this again: {command}"
    document = journals.of_log(game, entries, history + rolled, bool(policy), players, not no_dice)
    document.preface[:0] = remarks if players else [names.printable(again), *remarks]
    _show(document, target, as_json, lonelog)

"""Commands that make, play and look at a save."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from crawler.cli import common
from crawler.cli.common import World

if TYPE_CHECKING:
    from crawler.play.saved_game import SavedGame
    from crawler.terminal.guided import Terminal


T = TypeVar("T")


@click.command()
@common.save_argument(required=False)
@common.world
@click.option(
    "--plain", is_flag=True, help="Type actions a line at a time, as for a screen reader."
)
@click.option("--own-dice", is_flag=True, help="Roll real dice, and type their faces.")
@common.ascii_only
def play(save: str | None, world: World, plain: bool, own_dice: bool, ascii_only: bool) -> None:
    """Continue a journey, or begin one."""
    from crawler.base.disk import home
    from crawler.base.errors import Refusal
    from crawler.play.seats import Seat
    from crawler.saves import save_file
    from crawler.terminal.look import Look

    path, look = save_file.locate(save) if save else None, Look(ascii_only)
    if path and path.exists() and world.is_given:
        raise Refusal(
            f"{path} has its campaign already. Leave the options out, or name a new save."
        )
    game = None
    with suppress(KeyboardInterrupt, EOFError):
        is_terminal = sys.stdin.isatty() and look.console.is_terminal
        if plain or not is_terminal or look.console.is_dumb_terminal:
            from crawler.terminal import by_line

            with _start(path, world, None) as game:
                click.echo(f"{game.view.title}, saved as {game.path}")
                by_line.run(Seat(game), lambda text: click.echo(look.words(text)), own_dice)
        else:
            from crawler.present import playing
            from crawler.present.habits import Habits
            from crawler.terminal.guided import Terminal

            terminal = Terminal(look)
            with look.console.screen(hide_cursor=False), _start(path, world, terminal) as game:
                terminal.run(playing.play(Seat(game), Habits(own_dice)))
    if game:
        path = game.path
        name = path.stem if path.parent == home() else str(path)
        name = shlex.quote(name)
        go_on = "" if game.view.state.ending else f" Go on with: crawler play {name}"
        click.echo(f"Saved.{go_on}\nRead it with: crawler journal {name}")


def _start(path: Path | None, world: World, terminal: "Terminal | None") -> "SavedGame":
    """Open the journey that is meant, asking what is not yet said. Backing out is an EOFError."""
    from crawler.play.saved_game import SavedGame
    from crawler.present import lobby

    if path is None and not world.is_given:
        unfinished = (str(path) for path, (_, over) in lobby.recent().items() if not over)
        chosen = (
            _required(terminal.run(lobby.journey())) if terminal else next(unfinished, lobby.NEW)
        )
        path = None if chosen == lobby.NEW else Path(chosen)
    if path and path.exists():
        return SavedGame.open(path)
    party: list[str] = []
    if terminal and not (world.campaign or world.map_file):
        world = world._replace(campaign=_required(terminal.run(lobby.campaign())))
    has_party = any(pair.lower().startswith("party.") for pair in world.settings)
    if terminal and not (has_party or world.party_from or (world.campaign or "").endswith(".toml")):
        party, veterans = _required(terminal.run(lobby.party(world.seed)))
        world = world._replace(party_from=veterans)
    stem = "".join(
        c
        for c in Path(world.campaign or world.map_file or "starter").stem
        if c.isalnum() or c == "-"
    )
    return SavedGame.create(
        path or lobby.free_name(stem or "journey"), world.load(*party), world.seed
    )


def _required(answer: T | None) -> T:
    if not answer:
        raise EOFError
    return answer


@click.command()
@click.argument("save")
@common.world
@common.as_json
def new(save: str, world: World, as_json: bool) -> None:
    """Make a save. It never overwrites one."""
    from crawler.play.saved_game import SavedGame
    from crawler.play.seats import Seat
    from crawler.present import status
    from crawler.terminal import by_line

    path = common.new_save(save)
    with SavedGame.create(path, world.load(), world.seed) as game:
        seat, made = Seat(game), f"Made {path}, with seed {world.seed}."
        if as_json:
            common.print_json(status.as_json(seat))
        else:
            common.say([made, *by_line.told(seat.latest()), *by_line.situation(seat.view)])


class _Do(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from crawler.engine.verbs import VERBS

        with formatter.section("Actions, beside the choices of an open scene"):
            formatter.write_dl(
                [(f"{word} {verb.usage}", verb.about) for word, verb in VERBS.items()]
            )


@click.command(cls=_Do, context_settings=common.TAKES_NEGATIVES)
@common.save_argument()
@click.argument("action", nargs=-1, required=True)
@common.faces
@common.as_json
def do(save: str, action: tuple[str, ...], faces: str | None, as_json: bool) -> None:
    """Take one action, with no prompts."""
    from crawler.engine import verbs
    from crawler.play.seats import Seat
    from crawler.present import status
    from crawler.terminal import by_line

    with common.open_save(save) as game:
        seat, deed = Seat(game), verbs.read(game.view, common.joined(action))
        entries = seat.do(deed, common.read_faces(faces))
        common.warn_of_unused(game.unused_faces)
        if not as_json:
            choices = by_line.choices(seat.view) if seat.view.state.scenes else ()
            common.say([*by_line.outcome(seat, deed, entries), *choices])
        elif deed.verb == "undo":
            undone = status.undone(seat, entries)
            common.print_json({"events": [], "state": status.as_json(seat), "undone": undone})
        else:
            common.print_json(
                {"events": [e.as_json() for e in entries], "state": status.as_json(seat)}
            )


@click.command()
@common.save_argument()
@common.referee
@common.as_json
def status(save: str, referee: bool, as_json: bool) -> None:
    """Show where things stand."""
    from crawler.play.seats import Seat
    from crawler.present import status
    from crawler.terminal import by_line

    with common.open_save(save) as game:
        view = (seat := Seat(game, "referee" if referee else "solo")).view
        if as_json:
            common.print_json(status.as_json(seat))
            return
        lines = [view.title, *by_line.situation(view), status.goal(view), *status.sheet(view)]
        lines += status.threads(view)
        if choices := list(by_line.choices(view)):
            lines += ["Actions:", *choices]
        common.say(filter(None, lines))


@click.command(context_settings=common.TAKES_NEGATIVES)
@common.save_argument()
@click.argument("place", nargs=-1, required=True)
@common.as_json
def route(save: str, place: tuple[str, ...], as_json: bool) -> None:
    """Compare the quickest and the safest way to a place."""
    from crawler.play.seats import Seat
    from crawler.present import routes

    with common.open_save(save) as game:
        view = game.view
        end = view.place(common.joined(place))
        found = Seat(game).routes(end)
        if as_json:
            ways = [routes.as_json(view, name, way) for name, way in found.items()]
            common.print_json({"to": view.address(end), "routes": ways})
            return
        for name, way in found.items():
            path = " ".join(map(view.address, way.route.cells))
            common.say([f"{name.capitalize()}: {routes.summary(view, way)}", f"  {path}"])
        common.say([routes.BASIS])


@click.command()
@common.save_argument()
@click.option("--campaign", metavar="NAME|FILE", help="Where the campaign is now, if it has moved.")
@click.option("--map", "map_file", metavar="FILE", help="Likewise, a map.")
@click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, help="Change a setting.")
@common.as_json
def update(
    save: str, campaign: str | None, map_file: str | None, settings: tuple[str, ...], as_json: bool
) -> None:
    """Read a journey's map, key and tables again, and say what differs. It can be undone."""
    from crawler.base.errors import Refusal
    from crawler.files import campaigns
    from crawler.state.campaign import Origin

    with common.open_save(save) as game:
        was = game.campaign.extras.origin or Origin()
        if not (campaign or map_file):
            campaign, map_file = was.campaign, was.map_file
        if not (campaign or map_file):
            raise Refusal("This save does not say what it was made from. Add --campaign or --map.")
        again = campaigns.load(campaign, map_file, [*was.settings, *settings], game.journey.seed)
        common.warn(again.warnings)
        differences = game.update(again)
    if as_json:
        common.print_json({"differences": differences})
    elif differences:
        common.say([*differences, f"To take this back: crawler do {shlex.quote(save)} undo"])
    else:
        click.echo("Nothing differs.")

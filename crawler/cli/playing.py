"""Commands that make, play and look at a save."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crawler.cli import common
from crawler.cli.common import World

if TYPE_CHECKING:
    from crawler.play.saved_game import SavedGame
    from crawler.terminal.prompts import Prompts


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
    from crawler.saves import save_file
    from crawler.terminal.look import Look

    path, look = save_file.locate(save) if save else None, Look(ascii_only)
    if path and path.exists() and world.is_given:
        raise Refusal(
            f"{path} has its campaign already. Leave the options out, or name a new save."
        )
    saved = None
    with suppress(KeyboardInterrupt, EOFError):
        if (
            plain
            or not (sys.stdin.isatty() and look.console.is_terminal)
            or look.console.is_dumb_terminal
        ):
            from crawler.terminal import by_line

            with _start(path, world, None) as saved:
                click.echo(f"{saved.game.view.title}, saved as {saved.save.path}")
                by_line.run(saved, lambda text: click.echo(look.words(text)), own_dice)
        else:
            from crawler.terminal.guided import Guided
            from crawler.terminal.prompts import Prompts

            prompts = Prompts(look)
            with look.console.screen(hide_cursor=False), _start(path, world, prompts) as saved:
                Guided(saved, prompts, own_dice).run()
    if saved:
        path = saved.save.path
        name = path.stem if path.parent == home() else str(path)
        name = shlex.quote(name)
        go_on = "" if saved.game.state.ending else f" Go on with: crawler play {name}"
        click.echo(f"Saved.{go_on}\nRead it with: crawler journal {name}")


def _start(path: Path | None, world: World, prompts: "Prompts | None") -> "SavedGame":
    """Open the journey that is meant, asking what is not yet said. Backing out is an EOFError."""
    from crawler.play.saved_game import SavedGame
    from crawler.terminal import lobby

    asking = lobby.Lobby(prompts) if prompts else None
    if path is None and not world.is_given:
        unfinished = (str(path) for path, (_, over) in lobby.recent().items() if not over)
        chosen = asking.saved() if asking else next(unfinished, lobby.NEW)
        path = None if _required(chosen) == lobby.NEW else Path(chosen)
    if path and path.exists():
        return SavedGame(path)

    party: list[str] = []
    if asking and not (world.campaign or world.map_file):
        world = world._replace(campaign=_required(asking.campaign()))
    has_party = any(pair.lower().startswith("party.") for pair in world.settings)
    if asking and not has_party and not (world.campaign or "").endswith(".toml"):
        traveller = _required(asking.traveller())
        party = asking.own_party() if traveller == lobby.NEW else [f"party.traveller={traveller}"]
    stem = "".join(
        c
        for c in Path(world.campaign or world.map_file or "starter").stem
        if c.isalnum() or c == "-"
    )
    return SavedGame.create(
        path or lobby.free_name(stem or "journey"), world.load(*party), world.seed
    )


def _required(answer: str) -> str:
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
    from crawler.present import status
    from crawler.terminal import by_line

    path = common.new_save(save)
    with SavedGame.create(path, world.load(), world.seed) as saved:
        if as_json:
            common.print_json(status.as_json(saved.game, saved.options()))
        else:
            made = f"Made {path}, with seed {world.seed}."
            common.say([made, *by_line.told(saved.latest()), *by_line.situation(saved)])


class _Do(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from crawler.engine.actions import TAKING_BACK, VERBS

        verbs = [(f"{word} {verb.usage}", verb.about) for word, verb in VERBS.items()]
        with formatter.section("Actions, beside the choices of an open scene"):
            formatter.write_dl([*verbs, *TAKING_BACK.items()])


@click.command(cls=_Do, context_settings=common.TAKES_NEGATIVES)
@common.save_argument()
@click.argument("action", nargs=-1, required=True)
@common.faces
@common.as_json
def do(save: str, action: tuple[str, ...], faces: str | None, as_json: bool) -> None:
    """Take one action, with no prompts."""
    from crawler.present import status
    from crawler.terminal import by_line

    with common.open_save(save) as saved:
        entries = saved.do(common.joined(action), common.read_faces(faces))
        common.warn_of_unused(saved.telling.unused_faces)
        if as_json:
            state = status.as_json(saved.game, saved.options())
            told = {"events": [entry.as_json() for entry in entries], "state": state}
            common.print_json(told | ({"undone": saved.undone} if saved.undone else {}))
        else:
            choices = by_line.choices(saved, every=False) if saved.game.state.scenes else ()
            common.say([*by_line.told(entries), *by_line.situation(saved), *choices])


@click.command()
@common.save_argument()
@common.as_json
def status(save: str, as_json: bool) -> None:
    """Show where things stand."""
    from crawler.present import status
    from crawler.terminal import by_line

    with common.open_save(save) as saved:
        view = saved.game.view
        if as_json:
            common.print_json(status.as_json(saved.game, saved.options()))
            return
        lines = [view.title, *by_line.situation(saved), status.goal(view), *status.sheet(view)]
        lines += status.threads(view)
        if choices := list(by_line.choices(saved, every=False)):
            lines += ["Actions:", *choices]
        common.say(filter(None, lines))


@click.command(context_settings=common.TAKES_NEGATIVES)
@common.save_argument()
@click.argument("place", nargs=-1, required=True)
@common.as_json
def route(save: str, place: tuple[str, ...], as_json: bool) -> None:
    """Compare the quickest and the safest way to a place."""
    from crawler.present import routes

    with common.open_save(save) as saved:
        view = saved.game.view
        end = view.place(common.joined(place))
        found = routes.compare(saved.game, end)
        if as_json:
            ways = [routes.as_json(view, name, way) for name, way in found.items()]
            common.print_json({"to": view.address(end), "routes": ways})
            return
        for name, way in found.items():
            path = " ".join(map(view.address, way.route.cells))
            common.say([f"{name.capitalize()}: {routes.summary(way)}", f"  {path}"])
        common.say([routes.BASIS])

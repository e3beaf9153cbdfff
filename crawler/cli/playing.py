"""Commands that make, play and look at a save."""

import shlex
import sys
from contextlib import suppress

import click

from crawler.cli import common
from crawler.cli.common import World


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
    from crawler.cli import starting
    from crawler.play.seats import Seat
    from crawler.present.screens import Session
    from crawler.terminal.look import Look

    path, look, game = starting.locate(save, world), Look(ascii_only), None
    with suppress(KeyboardInterrupt, EOFError):
        is_terminal = sys.stdin.isatty() and look.console.is_terminal
        if plain or not is_terminal or look.console.is_dumb_terminal:
            from crawler.terminal import by_line

            game = Session(starting.start(path, world, asks=False)).result
            assert game
            with game:
                click.echo(f"{game.view.title}, saved as {game.path}")
                by_line.run(Seat(game), lambda text: click.echo(look.words(text)), own_dice)
        else:
            from crawler.present import playing
            from crawler.present.habits import Habits
            from crawler.terminal.guided import Terminal

            terminal = Terminal(look)
            with look.console.screen(hide_cursor=False):
                if game := terminal.run(starting.start(path, world)):
                    with game:
                        terminal.run(playing.play(Seat(game), Habits(own_dice)))
    if game:
        path = game.path
        name = path.stem if path.parent == home() else str(path)
        name = shlex.quote(name)
        go_on = "" if game.view.state.ending else f" Go on with: crawler play {name}"
        click.echo(f"Saved.{go_on}\nRead it with: crawler journal {name}")


@click.command()
@common.save_argument(required=False)
@common.world
@click.option("--referee", is_flag=True, help="Begin in the Referee's view.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="0 for any; by default, 8642 if that is free."
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Share it: 0.0.0.0 lets in anyone on your network who has a link.",
)
@click.option("--no-browser", is_flag=True, help="Only print the links.")
@common.as_json
def serve(
    save: str | None,
    world: World,
    referee: bool,
    port: int | None,
    host: str,
    no_browser: bool,
    as_json: bool,
) -> None:
    """Play in a browser, with a link for the players' screens."""
    from crawler.cli import starting
    from crawler.web.server import Server
    from crawler.web.table import Table

    table = Table(
        starting.start(starting.locate(save, world), world),
        lambda: starting.start(
            None, World(None, None, None, common.fresh_seed(""), (), None, False)
        ),
        referee,
    )
    server = Server(table, host, port)
    if server.is_shared:
        common.warn(
            [
                "anyone on your network who has a link can use it, and nothing is encrypted. "
                "Share only the players' link, and only on a network that you trust."
            ]
        )
    if as_json:
        common.print_json({"url": server.url, "players_url": server.players_url})
    else:
        click.echo(f"Your table:      {server.url}\nFor the players: {server.players_url}")
        click.echo("Every turn is saved. Ctrl+C stops it.")
    sys.stdout.flush()
    with suppress(KeyboardInterrupt):
        server.run(opens_browser=not no_browser)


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
    from crawler.state.settings import Origin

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

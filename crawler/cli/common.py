"""Options and output that several commands share."""

import functools
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from crawler.play.saved_game import SavedGame
    from crawler.state.campaign import Campaign

Command = Callable[..., None]

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
referee = click.option("--referee", is_flag=True, help="Show what the party cannot know.")
faces = click.option("--dice", "faces", metavar="3,5,12", help="The first faces, in order.")
seed = click.option(
    "--seed", metavar="S", help="Any text; by default, random. The same seed rolls the same."
)
ascii_only = click.option("--ascii", "ascii_only", is_flag=True, help="Use only plain ASCII.")

TAKES_NEGATIVES = {"ignore_unknown_options": True}
"""For a command whose arguments may be addresses such as -01-02."""


def joined(words: Sequence[str]) -> str:
    """The words of such a command, among which click has left any mistyped option."""
    context = click.get_current_context()
    is_text = words[0].lower() in ("note", "ask", "resolve")
    for word in () if is_text else words:
        if word.startswith("--"):
            known = [
                name for param in context.command.params for name in param.opts if name[0] == "-"
            ]
            raise click.NoSuchOption(
                word, possibilities=get_close_matches(word, known), ctx=context
            )
    return " ".join(words)


def output(kinds: str) -> Callable[[Command], Command]:
    kind = click.Path(dir_okay=False, path_type=Path)
    named = click.option("-o", "--output", type=kind, help=f"Write a file: {kinds}.")
    force = click.option("--force", is_flag=True, help="Replace that file, unless it is a save.")
    return lambda command: named(force(command))


def _saves(ctx: click.Context, param: click.Parameter, begun: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from crawler.saves import save_file

    named = [path.stem for path in save_file.named() if path.stem.startswith(begun)]
    return [*map(CompletionItem, named), CompletionItem(begun, type="file")]


def save_argument(**more: Any) -> Callable[[Command], Command]:
    return click.argument("save", shell_complete=_saves, **more)


class World(NamedTuple):
    """The options that say what campaign to play."""

    campaign: str | None
    map_file: str | None
    start: str | None
    seed: str
    settings: tuple[str, ...]
    party_from: str | None
    is_given: bool
    """Whether the user gave any of them."""

    def load(self, *more: str) -> "Campaign":
        from crawler.files import campaigns

        start = [f"start={self.start}"] if self.start else []
        settings = [*self.settings, *start, *more]
        campaign = campaigns.load(self.campaign, self.map_file, settings, self.seed)
        warn(campaign.warnings)
        if self.party_from:
            from crawler.play import veterans
            from crawler.saves import save_file

            veterans.enlist(campaign, save_file.locate(self.party_from))
        return campaign

    def arguments(self) -> list[str]:
        named = [("--campaign", self.campaign), ("--map", self.map_file), ("--start", self.start)]
        named += [
            ("--party-from", self.party_from),
            ("--seed", self.seed),
            *(("--set", pair) for pair in self.settings),
        ]
        return [word for option, value in named if value for word in (option, value)]


def fresh_seed(given: str | None) -> str:
    from random import SystemRandom

    from crawler.base.names import printable

    return printable(given or "") or str(SystemRandom().randrange(100_000, 1_000_000))


def world(command: Command) -> Command:
    """Give a command the WORLD options, gathered as its `world` argument."""

    @click.option(
        "--campaign",
        metavar="NAME|FILE",
        help="starter (the default), bleak-forest, borderland or a file.",
    )
    @click.option("--map", "map_file", metavar="FILE", help="A Text Mapper map.")
    @click.option("--start", metavar="PLACE", help="Where the party starts.")
    @click.option("--party-from", metavar="SAVE", help="Take the party of another journey.")
    @seed
    @click.option(
        "--set",
        "settings",
        metavar="KEY=VALUE",
        multiple=True,
        help="Override a setting; repeatable.",
    )
    @functools.wraps(command)
    def gathered(**options: Any) -> None:
        given = {name: options.pop(name) for name in World._fields[:-1]}
        chosen = World(**given, is_given=any(given.values()))._replace(
            seed=fresh_seed(given["seed"])
        )
        command(world=chosen, **options)

    return gathered


def open_save(save: str) -> "SavedGame":
    from crawler.play.saved_game import SavedGame
    from crawler.saves import save_file

    return SavedGame.open(save_file.locate(save))


def new_save(save: str) -> Path:
    """Where a save is to be made. One that exists is refused before any work is done."""
    from crawler.saves import save_file

    path = save_file.locate(save)
    with save_file.guarded(path):
        save_file.check_free(path)
    return path


def read_faces(text: str | None) -> list[int]:
    from crawler.base.dice import parse_faces

    return parse_faces(text or "")


def warn_of_unused(left: Sequence[int]) -> None:
    if left:
        warn([f"not every face was needed. Left over: {','.join(map(str, left))}."])


@functools.cache
def _warn_once(warning: str) -> None:
    from crawler.base.names import printable

    click.echo(f"Warning: {printable(warning)}", err=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        _warn_once(warning)


def print_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.encode(value))


def width() -> int:
    return min(shutil.get_terminal_size().columns, 100)


def say(lines: Iterable[str]) -> None:
    from crawler.export.plain import wrap

    room = max(width(), 20)
    for line in lines:
        indent = line[: len(line) - len(line.lstrip())]
        click.echo("\n".join(wrap(line, room, indent and indent + "  ")))


def wrote(path: Path) -> None:
    print(f"Wrote {path}", file=sys.stderr)

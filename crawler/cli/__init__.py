"""The `crawler` command: parse, call, print.

Each command imports what it needs when it runs, so that `--help` and the others start quickly.
"""

import gc
import io
import sys
from contextlib import suppress
from typing import Any

import click

from crawler import __version__
from crawler.base.errors import Refusal
from crawler.cli import dice, logs, playing, simulating, worlds


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        gc.set_threshold(50_000)  # we make many objects and few cycles, so looking often is waste
        # On Windows, click would take the * ? and ~ in a note for names of files.
        try:
            return super().main(*arguments, **keywords, windows_expand_args=False)
        except OSError as error:  # what reaches here is the failure of standard output
            click.echo(
                f"Cannot write the output: {(error.strerror or str(error)).lower()}.", err=True
            )
            with suppress(OSError):
                sys.stdout.close()  # or Python would try again as it exits
            sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except Refusal as refusal:
            from crawler.base.names import printable

            click.echo(printable(str(refusal)), err=True)
            ctx.exit(1)


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(__version__, prog_name="crawler")
@click.option("--plain", is_flag=True, help="Play a line at a time, as for a screen reader.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Play in plain ASCII.")
@click.pass_context
def main(ctx: click.Context, plain: bool, ascii_only: bool) -> None:
    """A hexcrawl simulator and solo-play engine. With no command, it plays.

    A SAVE is a path that ends in .db, or just a name.
    """
    if ctx.invoked_subcommand is None:
        flags = [flag for flag, given in (("--plain", plain), ("--ascii", ascii_only)) if given]
        with playing.play.make_context("play", flags, ctx) as playing_context:
            playing.play.invoke(playing_context)


for command in (
    playing.play, playing.serve, playing.new, playing.do, playing.status, playing.route,
    worlds.map_, logs.journal, logs.log, simulating.simulate, dice.odds, dice.roll,
    worlds.generate, worlds.check, playing.update,
):  # fmt: skip
    main.add_command(command)

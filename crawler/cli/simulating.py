"""The command that plays many journeys and sums them up."""

import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

import click

from crawler.base.errors import Malformed, Refusal
from crawler.cli import common
from crawler.cli.common import World

if TYPE_CHECKING:
    from crawler.play.simulation.batches import Batch, Job

_USUAL_RUNS = 1000


@click.command()
@common.world
@click.option("--to", "stops", metavar="PLACE", multiple=True, help="A stop; the last is the goal.")
@click.option("--via", metavar="PLACE|ROAD", default="", help="Go by way of this first.")
@click.option("--runs", type=int, help="Journeys to play. [1000; with --precision, the most]")
@click.option("--precision", metavar="2%", help="Play until each ending's share is known so well.")
@click.option("--sensitivity", is_flag=True, help="Nudge each number, and rank what it changes.")
@click.option(
    "--days", type=int, default=30, show_default=True, help="The most days that each has."
)
@click.option("--jobs", type=click.IntRange(1, 512), help="Processes. [all cores]")
@click.option(
    "--policy", metavar="NAME", default="cautious", help="cautious, bold, explorer or random."
)
@click.option("--vary", metavar="KEY=A,B", multiple=True, help="Compare settings, policy or via.")
@click.option(
    "--cluster", metavar="ADDRESS", default="", help="Play on this Dask scheduler's workers."
)
@click.option(
    "--reopen", type=click.IntRange(1), metavar="RUN", help="Play just this run, into --save."
)
@click.option("--save", metavar="SAVE", help="The save for --reopen.")
@common.output(".html or .json, or a row a run in .csv or .db")
@common.as_json
def simulate(
    world: World,
    stops: tuple[str, ...],
    via: str,
    runs: int | None,
    precision: str | None,
    sensitivity: bool,
    days: int,
    jobs: int | None,
    policy: str,
    vary: tuple[str, ...],
    cluster: str,
    reopen: int | None,
    save: str | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play many journeys on autopilot, and sum them up."""
    from crawler.export import records, study_files
    from crawler.files.outputs import Output
    from crawler.play.simulation import study, summary
    from crawler.play.simulation.batches import Job
    from crawler.play.simulation.variants import Question

    margin = None if precision is None else _margin(precision)
    runs = (study.MOST_RUNS if margin else _USUAL_RUNS) if runs is None else runs
    study.check_size(runs, days)
    if "," in policy:
        raise Malformed(f"To compare policies, use: --vary policy={policy}")
    if sensitivity and (vary or reopen):
        raise Refusal("--sensitivity makes its own variants. Leave out --vary and --reopen.")
    question = Question(world.load, stops, policy, via)
    if sensitivity:
        with _progress("Finding the numbers that count") as show:
            variants = question.nudged(world.seed, days, runs, show)
    else:
        variants = question.varied(vary)
    job = Job(variants, world.seed, days)
    if reopen or save:
        _reopen(job, reopen, save, output, force, as_json)
        return
    target = Output(output, study_files.ENDINGS, force) if output else None
    job.keeps_rows = bool(target and target.ending in study_files.ROWS)
    with ExitStack() as stack:
        # Being told to end then unwinds, which stops the workers and removes any draft.
        before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, before)
        total = min(runs, round(1 / margin**2)) if margin else runs  # that is for an even share
        show = stack.enter_context(_progress("Playing"))
        listeners: list[Callable[[Batch], object]] = [
            lambda b: show(b.tallies[0].sums.count, total)
        ]
        if target and job.keeps_rows:
            listeners.append(stack.enter_context(study_files.row_writer(target, job)))
        done = study.conduct(
            job,
            runs,
            jobs,
            cluster,
            lambda batch: [on(batch) for on in listeners],
            (lambda tally: summary.margin(tally) <= margin) if margin else None,
        )
    figures = summary.summarise(done, sensitivity, margin)
    asked = ["--runs", str(figures["runs"]), *(["--sensitivity"] if sensitivity else [])]
    asked += [word for axis in vary for word in ("--vary", axis)]
    whole = _command(world, stops, days, policy, via, asked)
    reopening = (
        _to_reopen(world, stops, job, figures["worst"][0]["run"]) if figures["worst"] else ""
    )
    if target and not job.keeps_rows:
        if target.ending == ".json":
            target.write(records.to_json(figures))
        else:
            target.write(study_files.page(done, figures, whole, reopening))
    if as_json:
        common.print_json(figures)
    else:
        from crawler.terminal import study_tables

        study_tables.show(figures, reopening)
    if output:
        common.wrote(output)
    if figures["interrupted"]:
        sys.exit(130)


def _margin(typed: str) -> float:
    """`2%`, or `0.02`. A bare number from 1 up can only be a percentage."""
    try:
        number = float(typed.replace(",", ".").strip().removesuffix("%"))
    except ValueError:
        number = 0
    margin = number / 100 if "%" in typed or number >= 1 else number
    if not 0.0001 <= margin < 0.5:
        raise Malformed("Give --precision as a share from 0.01% to under 50%, such as 2%.")
    return margin


def _command(
    world: World, stops: tuple[str, ...], days: int, policy: str, via: str, more: list[str]
) -> str:
    words = ["crawler", "simulate", *world.arguments(), "--days", str(days), "--policy", policy]
    words += [word for stop in stops for word in ("--to", stop)]
    return shlex.join([*words, *(["--via", via] if via else []), *more])


def _to_reopen(world: World, stops: tuple[str, ...], job: "Job", run: int) -> str:
    """The command that keeps one run of the first variant, in a save with a name of its own."""
    first = job.variants[0]
    more = [*(word for pair in first.settings for word in ("--set", pair)), "--reopen", str(run)]
    command = _command(world, stops, job.days, str(first.policy), first.via, more)
    return f"{command} --save run{run}-{crc32(command.encode(errors='replace')) % 16**4:04x}"


@contextmanager
def _progress(doing: str) -> Iterator[Callable[[int, int], object]]:
    """Gives a function to tell of so much more that is done, and of the total."""
    from rich.console import Console
    from rich.progress import Progress

    # With no thread of its own, it is safe to fork workers under.
    console, is_unseen = Console(stderr=True), not sys.stderr.isatty()
    with Progress(console=console, transient=True, auto_refresh=False, disable=is_unseen) as bar:
        task = bar.add_task(doing)
        yield lambda more, total: bar.update(task, advance=more, total=total, refresh=True)


def _reopen(
    job: "Job", run: int | None, save: str | None, output: Path | None, force: bool, as_json: bool
) -> None:
    """`output` gets the run's journal."""
    from crawler.export import formats
    from crawler.play import journals
    from crawler.play.seats import Seat
    from crawler.present import status
    from crawler.state.entries import Filter

    if not run or not save:
        raise Refusal("--reopen and --save go together: --seed S --reopen 17 --save worst")
    if click.get_current_context().params["seed"] is None or len(job.variants) > 1:
        raise Refusal("Give the --seed that the run had, and its variant with --set, not --vary.")
    target = formats.target(output, force)
    job.variants[0].reopen(run, job.seed, job.days).save_as(common.new_save(save))
    with common.open_save(save) as game:
        seat, view = Seat(game), game.view
        if target:
            formats.write(journals.of_save(seat, Filter()), target)
            common.wrote(target.path)
        if as_json:
            common.print_json(status.as_json(seat))
        else:
            ending = status.ENDINGS.get(view.state.ending, "Still going")
            click.echo(f"{view.title}, run {run}. {status.time(view)}. {ending}.")
            click.echo(f"Read it with: crawler journal {save}")

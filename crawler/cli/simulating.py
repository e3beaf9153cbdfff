"""The command that plays many journeys and sums them up."""

import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crawler.base.errors import Malformed, Refusal
from crawler.cli import common
from crawler.cli.common import World

if TYPE_CHECKING:
    from crawler.play.simulation.batches import Batch, Job, Variant


@click.command()
@common.world
@click.option("--to", "stops", metavar="PLACE", multiple=True, help="A stop; the last is the goal.")
@click.option("--runs", type=int, default=1000, show_default=True, help="Journeys to play.")
@click.option(
    "--days", type=int, default=30, show_default=True, help="The most days that each has."
)
@click.option("--jobs", type=click.IntRange(1, 512), help="Processes. [all cores]")
@click.option(
    "--policy", metavar="NAME", default="cautious", help="cautious, bold, explorer or random."
)
@click.option("--vary", metavar="KEY=A,B", multiple=True, help="Compare settings, or policies.")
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
    runs: int,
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

    study.check_size(runs, days)
    job = Job(_variants(world, stops, policy, vary), world.seed, days)
    if reopen or save:
        _reopen(job, reopen, save, output, force, as_json)
        return
    target = Output(output, study_files.ENDINGS, force) if output else None
    job.keeps_rows = bool(target and target.ending in study_files.ROWS)
    with ExitStack() as stack:
        # Being told to end then unwinds, which stops the workers and removes any draft.
        before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, before)
        listeners = [stack.enter_context(_progress(runs))] if sys.stderr.isatty() else []
        if target and job.keeps_rows:
            listeners.append(stack.enter_context(study_files.row_writer(target, job)))
        done = study.conduct(
            job, runs, jobs, cluster, lambda batch: [on(batch) for on in listeners]
        )
    figures = summary.summarise(done)
    if target and not job.keeps_rows:
        is_json = target.ending == ".json"
        target.write(records.to_json(figures) if is_json else study_files.page(done, figures))
    if as_json:
        common.print_json(figures)
    else:
        from crawler.terminal import study_tables

        study_tables.show(figures, _to_reopen(world, stops, job))
    if output:
        common.wrote(output)
    if figures["interrupted"]:
        sys.exit(130)


def _to_reopen(world: World, stops: tuple[str, ...], job: "Job") -> str:
    """The start of the command that keeps one run of the first variant."""
    first = job.variants[0]
    words = [*world.arguments(), "--days", str(job.days), "--policy", str(first.policy)]
    words += [word for stop in stops for word in ("--to", stop)]
    return shlex.join(
        ["crawler", "simulate", *words, *(w for pair in first.settings for w in ("--set", pair))]
    )


def _variants(
    world: World, stops: tuple[str, ...], policy: str, vary: tuple[str, ...]
) -> list["Variant"]:
    """Every combination of the values given."""
    from crawler.base import names
    from crawler.play.autopilot.pilots import POLICIES
    from crawler.play.simulation.batches import Variant
    from crawler.play.simulation.study import MOST_VARIANTS

    if "," in policy:
        raise Malformed(f"To compare policies, use: --vary policy={policy}")
    axes = []
    for axis in vary:
        key, _, listed = axis.partition("=")
        values = dict.fromkeys(value.strip() for value in listed.split(","))
        if len(values) < 2:
            raise Malformed(
                f"--vary {names.quote(axis)} needs two values or more: party.evasion=0,1"
            )
        axes.append([f"{key.strip()}={value}" for value in values])
    if prod(map(len, axes)) > MOST_VARIANTS:
        raise Refusal(f"That makes over {MOST_VARIANTS} variants. Vary fewer things at once.")
    variants = []
    for pairs in product(*axes):
        pilots = [pair for pair in pairs if pair.lower().startswith("policy=")]
        name = names.match(pilots[0].partition("=")[2] if pilots else policy, POLICIES, "policy")
        settings = tuple(pair for pair in pairs if pair not in pilots)
        label = names.printable(" ".join(pairs))
        goal = [f"goal={stop}" for stop in stops[-1:] if names.name_key(stop) != "goal"]
        campaign = world.load(*goal, *settings)
        usual = world.load(*settings) if goal and stops[1:] else campaign  # for `--to goal`
        cells = tuple(usual.ground(stop, "stop") for stop in stops) if stops[1:] else ()
        variants.append(Variant(label, campaign, name, settings, cells))
    return variants


@contextmanager
def _progress(runs: int) -> Iterator[Callable[["Batch"], object]]:
    from rich.console import Console
    from rich.progress import Progress

    # With no thread of its own, it is safe to fork workers under.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Playing", total=runs)
        yield lambda batch: bar.update(task, advance=batch.tallies[0].sums.count, refresh=True)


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

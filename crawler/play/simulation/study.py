"""Running a whole simulation."""

from collections.abc import Callable
from contextlib import closing
from typing import Final, NamedTuple

from crawler.base.errors import Refusal
from crawler.base.limits import MOST_DAYS
from crawler.play.simulation import workers
from crawler.play.simulation.batches import Batch, Job
from crawler.play.simulation.tally import Tally

MOST_RUNS: Final = 100_000_000
_DAYS_A_BATCH: Final = 2_000
"""About a quarter of a second's work."""
_RUNS_A_LOOK: Final = 50
"""The most that are played between looks at whether there are enough."""


class Study(NamedTuple):
    job: Job
    tallies: list[Tally]
    asked: int
    """The runs asked for, which is more than were played if Ctrl-C cut the study short."""


def check_size(runs: int, days: int) -> None:
    if not (1 <= runs <= MOST_RUNS and 1 <= days <= MOST_DAYS):
        raise Refusal(f"Give from 1 to {MOST_RUNS:,} runs, of from 1 to {MOST_DAYS:,} days.")


def conduct(
    job: Job,
    runs: int,
    jobs: int | None = None,
    cluster: str = "",
    on_batch: Callable[[Batch], object] = lambda batch: None,
    is_enough: Callable[[Tally], bool] | None = None,
) -> Study:
    """Play runs 1 to `runs`, or until each variant's tally `is_enough`.

    Batches are cut and counted in one order, so the result is the same for any number of workers.
    """
    check_size(runs, job.days)
    for variant in job.variants:
        variant.check()
    size = max(1, min(_DAYS_A_BATCH // (job.days * len(job.variants)), -(-runs // 8)))
    size = min(size, _RUNS_A_LOOK) if is_enough else size
    batches = (range(first, min(first + size, runs + 1)) for first in range(1, runs + 1, size))
    jobs = min(jobs or workers.cores(), -(-runs // size), workers.MOST)
    tallies = [Tally() for _ in job.variants]
    try:
        with closing(workers.play(job, batches, jobs, cluster)) as results:
            for batch in results:
                with workers.undisturbed():
                    for number, tally in enumerate(batch.tallies):
                        tallies[number] += tally
                    on_batch(batch)
                if is_enough and all(map(is_enough, tallies)):
                    return Study(job, tallies, tallies[0].sums.count)
    except KeyboardInterrupt:
        if not tallies[0].sums.count:
            raise
    return Study(job, tallies, runs)

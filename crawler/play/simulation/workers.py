"""Who plays the batches: this process, a pool of them, or a Dask cluster."""

import logging
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import Any, Final

from crawler.base.errors import Refusal
from crawler.play.simulation.batches import Batch, Job

MOST: Final = 61 if sys.platform == "win32" else 512
"""Windows can wait on no more processes than this."""
_ENDINGS: Final = (signal.SIGINT, signal.SIGTERM)
_PATIENCE: Final = 10
"""Seconds to wait for a scheduler, and for its first worker."""

Submit = Callable[[range], Any]
"""Starts a batch, and returns a future of it."""

_job: Job
"""A pool's worker is sent its job once, and keeps it here."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play(
    job: Job, batches: Iterator[range], jobs: int, cluster: str = ""
) -> Generator[Batch, None, None]:
    """Each batch's result, in order. Only a few are ever in hand, so memory stays flat."""
    if jobs == 1 and not cluster:
        yield from map(job.play, batches)
        return
    with _on_cluster(job, cluster) if cluster else _in_pool(job, jobs) as (submit, workers):
        waiting: deque[Any] = deque()
        for runs in batches:
            waiting.append(submit(runs))
            if len(waiting) > 3 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def undisturbed() -> Iterator[None]:
    """Hold signals back, so that a batch is counted, or a worker started, whole or not at all."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    before = {each: signal.signal(each, lambda number, _: held.append(number)) for each in _ENDINGS}
    _mask(block=True)  # a new process inherits this, though not the handlers
    try:
        yield
    finally:
        _mask(block=False)
        for each, handler in before.items():
            signal.signal(each, handler)
    for number in held:
        signal.raise_signal(number)


def _mask(block: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if block else signal.SIG_UNBLOCK, _ENDINGS)


def _take_job(job: Job) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _mask(block=False)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play_batch(runs: range) -> Batch:
    return _job.play(runs)


@contextmanager
def _in_pool(job: Job, jobs: int) -> Iterator[tuple[Submit, int]]:
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_take_job, initargs=(job,))

    def submit(runs: range) -> Any:
        with undisturbed():  # this is when the pool starts its workers
            return pool.submit(_play_batch, runs)

    try:
        yield submit, jobs
    except BrokenExecutor:
        raise Refusal(
            "A worker process was killed, perhaps for memory. Try fewer --jobs."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _on_cluster(job: Job, address: str) -> Iterator[tuple[Submit, int]]:
    try:
        import distributed
    except ImportError:
        raise Refusal('A cluster needs Dask. In the checkout: pip install ".[cluster]"') from None
    dask: Any = distributed
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError):
        raise Refusal(
            f"No Dask scheduler answers at {address}. Check the address (tcp://HOST:8786), "
            "and that `dask scheduler` is running there."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise Refusal(
                f"The scheduler has no workers. Start one: dask worker {address}"
            ) from None
        # As a task and not as scattered data, the job outlives the loss of any worker.
        shared = client.submit(_same, job, pure=False)
        try:
            yield (
                lambda runs: client.submit(Job.play, shared, runs, pure=False),
                sum(client.nthreads().values()),
            )
        except (OSError, dask.KilledWorker, dask.client.FutureCancelledError) as error:
            raise Refusal(
                f"The cluster failed ({type(error).__name__}). Check it, and run again."
            ) from None


def _same(job: Job) -> Job:
    return job

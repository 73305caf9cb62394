"""Spreads a series of games over this process, several processes or a Dask cluster."""

import atexit
import importlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import closing, contextmanager, suppress
from functools import partial

from p2pcards.arena.series import Plan, Series
from p2pcards.arena.totals import Totals
from p2pcards.base.words import Problem, Words, quoted

_BATCH_S = 0.2
_CLUSTER_BATCH_S = 2.0
_MOST_GAMES_A_BATCH = 2000
_MOST_RECORDS_A_BATCH = 50
_CONNECT_S = 10

_Timed = tuple[Totals, float]


class NoWorkers(Problem):
    """The games cannot be played where they were sent."""


def simulate(
    plan: Plan, games: int, jobs: int = 1, scheduler: str | None = None
) -> Generator[Totals, None, None]:
    """Yield each batch's results as it finishes. Close the generator to stop early."""
    batches = _Batches(plan, games, _CLUSTER_BATCH_S if scheduler else _BATCH_S)
    if scheduler:
        yield from _on_cluster(plan, batches, scheduler)
    elif (jobs := min(jobs, games)) > 1:
        yield from _on_processes(plan, batches, jobs)
    else:
        with closing(Series(plan)) as series:
            while numbers := batches.take(1):
                yield batches.done(*_timed(series, numbers))


class _Batches:
    """Hands out game numbers, in batches that grow until each takes about `aim_s`."""

    def __init__(self, plan: Plan, games: int, aim_s: float) -> None:
        self._left = range(games)
        self._aim_s = aim_s
        self._most = _MOST_RECORDS_A_BATCH if plan.keep_records else _MOST_GAMES_A_BATCH
        self._size = 1

    def take(self, workers: int) -> range:
        size = min(self._size, 1 + len(self._left) // workers)
        numbers, self._left = self._left[:size], self._left[size:]
        return numbers

    def done(self, totals: Totals, seconds: float) -> Totals:
        fitting = int(totals.games * self._aim_s / max(seconds, 1e-6))
        self._size = max(1, min(fitting, 2 * self._size, self._most))
        return totals


def _timed(series: Series, numbers: range) -> _Timed:
    began = time.perf_counter()
    return series.play(numbers), time.perf_counter() - began


def _spread(
    executor: Executor, play: Callable[[range], _Timed], batches: _Batches, workers: int
) -> Iterator[Totals]:
    """Only two batches a worker are out at once, so memory does not grow with the games."""
    running: set[Future[_Timed]] = set()
    while True:
        while len(running) < 2 * workers and (numbers := batches.take(workers)):
            with _interrupts_held():
                running.add(executor.submit(play, numbers))
        if not running:
            return
        # On Windows, Ctrl-C does not break a wait that has no timeout.
        finished, running = wait(running, timeout=0.5, return_when=FIRST_COMPLETED)
        for future in finished:
            yield batches.done(*future.result())


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in the block inherits this, and so is spared Ctrl-C as it starts up."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _on_processes(plan: Plan, batches: _Batches, jobs: int) -> Iterator[Totals]:
    if sys.platform == "win32":
        jobs = min(jobs, 61)  # the most that it can wait for
    context = multiprocessing.get_context("spawn")
    workers_end, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (plan, workers_end.recv_bytes))
    with workers_end, our_end, pool:
        try:
            yield from _spread(pool, _play_in_worker, batches, jobs)
        except BrokenExecutor:
            raise NoWorkers(
                Words("A worker process was killed. If memory ran out, lower --jobs.")
            ) from None
        except BaseException:
            our_end.close()
            raise


_workers_series: Series


def _start_worker(plan: Plan, wait_for_parent: Callable[[], object]) -> None:
    global _workers_series

    def leave_with_parent() -> None:
        with suppress(EOFError, OSError):
            wait_for_parent()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    _workers_series = Series(plan)
    atexit.register(_workers_series.close)


def _play_in_worker(numbers: range) -> _Timed:
    return _timed(_workers_series, numbers)


def _on_cluster(plan: Plan, batches: _Batches, address: str) -> Iterator[Totals]:
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise NoWorkers(
            Words('--scheduler needs Dask. Install p2pcards with its "dask" extra.')
        ) from None
    try:
        with distributed.Client(address, timeout=_CONNECT_S, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=_CONNECT_S)
            workers = sum(client.nthreads().values())
            play = partial(_play_on_cluster, plan)
            yield from _spread(client.get_executor(pure=False), play, batches, workers)
    except Problem:
        raise
    except Exception as error:  # Dask passes on whatever went wrong, on any machine
        raise NoWorkers(
            Words(
                "The Dask cluster at {address} failed: {why}. Check that it runs, and that "
                "its workers have this version of p2pcards.",
                address=quoted(address, 100),
                why=quoted(str(error), 200),
            )
        ) from None


def _play_on_cluster(plan: Plan, numbers: range) -> _Timed:
    """The cluster outlives us, so each batch ends the programs that it starts."""
    with closing(Series(plan)) as series:
        return _timed(series, numbers)

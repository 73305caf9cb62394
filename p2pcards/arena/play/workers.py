"""Plays a plan's batches in this process, in several processes or on a Dask cluster."""

import importlib
import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import closing, contextmanager, suppress
from itertools import islice

import cloudpickle

from p2pcards.arena.plan import Batch, Entry, Plan, Schedule
from p2pcards.arena.play.batch import BatchPlayer
from p2pcards.arena.results import PlayedGame
from p2pcards.base import advice
from p2pcards.base.pipes import use_utf8_in_pipes
from p2pcards.base.words import Problem, Words, quoted
from p2pcards.bots.process.loading import BadStrategy

_CONNECT_S = 10
_MOST_BATCHES_A_WORKER = 6

_Work = Iterator[tuple[Batch, Mapping[int, float]]]
_Games = Generator[PlayedGame, None, None]


class NoWorkers(Problem):
    """The games cannot be played where they were sent."""


def play_games(plan: Plan, jobs: int = 1, scheduler: str | None = None, skip: int = 0) -> _Games:
    """Yield the games in the schedule's order, less `skip` batches. Close it to stop early."""
    starts_left: dict[int, float] = {}
    batches = islice(Schedule(plan).batches(), skip, None)
    work = ((batch, starts_left.copy()) for batch in batches)
    if scheduler:
        games = _on_cluster(plan, work, scheduler)
    else:
        games = _on_processes(plan, work, jobs) if jobs > 1 else _here(plan, work)
    with closing(games):
        for played in games:
            for seat in played.result.seats:
                _check_unchanged(plan.entries[seat.entry])
            for entry, left in played.starts_left.items():
                if starts_left.get(entry) != math.inf:  # once it has answered, that stands
                    starts_left[entry] = left
            yield played


def _check_unchanged(entry: Entry) -> None:
    """Stop at an edit, since each batch loads the code afresh and would count it as the old."""
    for file in entry.code:
        if not file.may_be_output and file.has_changed():
            raise Problem(
                Words(
                    "{file} was changed while {name} was playing, so the games stop here. "
                    "Put it back as it was, or start again with the new code.",
                    file=quoted(file.name, 200),
                    name=entry.name,
                )
            )


def _here(plan: Plan, work: _Work) -> _Games:
    for batch, starts_left in work:
        yield from BatchPlayer(plan, batch, starts_left).play()


def _spread(executor: Executor, plan: bytes, work: _Work, workers: int) -> _Games:
    """Hand out batches and yield their games in order. Only a few wait behind a slow one."""
    sent: deque[Future[list[PlayedGame]]] = deque()
    while True:
        running = [future for future in sent if not future.done()]
        room = min(workers + 1 - len(running), _MOST_BATCHES_A_WORKER * workers - len(sent))
        for batch, starts_left in islice(work, room):
            with _interrupts_held():
                sent.append(executor.submit(_play_in_worker, plan, batch, starts_left))
            running.append(sent[-1])
        if not sent:
            return
        if sent[0].done():
            yield from sent.popleft().result()
        else:  # on Windows, Ctrl-C does not break a wait that has no timeout
            wait(running, timeout=0.5, return_when=FIRST_COMPLETED)


def _packed(plan: Plan) -> bytes:
    """Pack the plan with cloudpickle, which takes lambdas, closures and a notebook's functions."""
    try:
        packed: bytes = cloudpickle.dumps(plan)
    except (TypeError, pickle.PicklingError) as error:
        raise BadStrategy(
            Words(
                "A strategy cannot be sent to another process: {why}. "
                "Use one job, or name it as FILE.py:FUNCTION.",
                why=error,
            )
        ) from None
    return packed


def _play_in_worker(
    plan: bytes, batch: Batch, starts_left: Mapping[int, float]
) -> list[PlayedGame]:
    return list(BatchPlayer(pickle.loads(plan), batch, starts_left).play())


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Hold Ctrl-C back. A worker started in the block inherits that, for its own start-up."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _on_processes(plan: Plan, work: _Work, jobs: int) -> _Games:
    if sys.platform == "win32":
        jobs = min(jobs, 61)  # the most that it can wait for
    packed = _packed(plan)
    context = multiprocessing.get_context("spawn")
    workers_end, our_end = context.Pipe(duplex=False)
    # A function lives in the worker, which then must not see a deal twice either.
    batches = 1 if any(callable(entry.strategy) for entry in plan.entries) else None
    pool = ProcessPoolExecutor(
        jobs, context, _start_worker, (workers_end.recv_bytes,), max_tasks_per_child=batches
    )
    with workers_end, our_end, pool:
        try:
            yield from _spread(pool, packed, work, jobs)
        except BrokenExecutor:
            raise NoWorkers(
                Words("A worker process ended early. {advice}", advice=advice.USE_FEWER_JOBS)
            ) from None
        except BaseException:
            our_end.close()
            raise


def _start_worker(wait_for_parent: Callable[[], object]) -> None:
    def leave_with_parent() -> None:
        with suppress(EOFError, OSError):
            wait_for_parent()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
        use_utf8_in_pipes()
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _on_cluster(plan: Plan, work: _Work, address: str) -> _Games:
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise NoWorkers(
            Words('A cluster needs Dask. Install p2pcards with its "dask" extra.')
        ) from None
    try:
        with distributed.Client(address, timeout=_CONNECT_S, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=_CONNECT_S)
            workers = sum(client.nthreads().values())
            yield from _spread(client.get_executor(pure=False), _packed(plan), work, workers)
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

import sys
import threading
from concurrent.futures import Future
from dataclasses import replace

import pytest

from p2pcards.arena.play import workers
from p2pcards.arena.play.workers import NoWorkers
from tests.arena.support import plan_of, run
from tests.bots import unruly
from tests.bots.support import python_bot


def test_results_depend_on_the_seed_and_not_on_the_jobs_even_for_a_bot_that_learns():
    plan = plan_of("burn", python_bot("learns"), "random", games=7, batch=2, max_moves=40)
    alone = run(plan).records
    assert list(run(plan, jobs=2).records.items()) == list(alone.items())
    assert run(replace(plan, seed=1, games=1)).records[0] != alone[0]
    assert run(replace(plan, batch=4)).records != alone, "it does learn"


def test_a_function_in_a_worker_starts_afresh_for_each_batch():
    options = {"games": 6, "batch": 2, "max_moves": 20}
    in_workers = run(plan_of("burn", unruly.learns, "random", **options), jobs=2)
    assert (
        in_workers.records
        == run(plan_of("burn", python_bot("learns"), "random", **options)).records
    )


def test_a_function_that_cannot_be_sent_to_a_worker_is_refused():
    lock = threading.Lock()
    with pytest.raises(ValueError, match="Use one job"):
        run(plan_of("burn", lambda turn: lock, "random"), jobs=2)


def test_a_dask_cluster_gives_the_same_results():
    from distributed import LocalCluster

    plan = plan_of("burn", python_bot("learns"), "simple", games=4, max_moves=60)
    on_loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **on_loopback,
    ) as cluster:
        assert run(plan, scheduler=cluster.scheduler_address).records == run(plan).records


def test_a_cluster_that_is_not_there_is_named(monkeypatch):
    plan = plan_of("burn", "simple", "simple")
    with pytest.raises(NoWorkers, match="at 'nonsense://'"):
        run(plan, scheduler="nonsense://")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(NoWorkers, match="extra"):
        run(plan, scheduler="nonsense://")


def test_only_so_many_batches_wait_behind_a_slow_one(monkeypatch):
    class FirstIsSlow(list):
        def submit(self, *work):
            self.append(future := Future())
            if len(self) > 1:
                future.set_result([])
            return future

    def finish_first(*futures, **options):
        if len(waits) == 50:
            sent[0].set_result([len(sent)])
        waits.append(1)

    sent, waits = FirstIsSlow(), []
    monkeypatch.setattr(workers, "wait", finish_first)
    assert next(workers._spread(sent, b"", iter(lambda: (None, {}), 0), workers=2)) == 12

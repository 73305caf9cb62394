import errno
import shutil
from contextlib import asynccontextmanager

import pytest
import trio
from msgspec.structs import replace
from trio.testing import wait_all_tasks_blocked

from p2pcards.peer import finished_games
from p2pcards.peer.finished_games import FinishedGames
from p2pcards.store import summaries
from p2pcards.store.home import data_folder, open_profile
from p2pcards.table.core import events
from tests.cli.commands.test_league import SAMPLES
from tests.cli.tables import deal, lobby_of, record_of, start_of

START = replace(start_of(deal("burn")), people=frozenset({0, 1}))


@pytest.fixture(autouse=True)
def three_games_of_bo_and_mei():
    shutil.copytree(SAMPLES / "home-with-evening", data_folder(), copy_function=shutil.copyfile)


@asynccontextmanager
async def laptop():
    """Give a function that tells of events, and then returns all that has been shown."""
    shown = []
    finished = FinishedGames(shown.append)

    async def hear(*heard):
        for event in heard:
            finished.hear(event, profile, "party")
        await wait_all_tasks_blocked()
        return shown

    with open_profile("Ann", "party") as profile:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(finished.run, profile.home)
            yield hear
            nursery.cancel_scope.cancel()


def end(seed):
    record = record_of("burn", seed=seed)
    return events.GameEnded(bytes([seed]) * 16, tuple(record.replay().places), 0, record, None)


def games(shown):
    return {one.name: one.games for one in shown.standings}


async def test_old_games_are_not_read_during_a_game_and_one_that_ends_meanwhile_counts_once(
    monkeypatch,
):
    monkeypatch.setattr(finished_games, "_SLICE_S", 0)
    read, read_kept = [], summaries.read_kept
    monkeypatch.setattr(summaries, "read_kept", lambda path: read.append(path) or read_kept(path))
    async with laptop() as hear:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(hear, lobby_of())
            while not read:
                await trio.lowlevel.checkpoint()
            assert await hear(START) == []
        assert len(read) < 3
        (first,) = await hear(end(1), lobby_of())
        assert games(first) == {"Bo": 4, "Mei": 3, "Ann": 1}
        assert games((await hear(START, end(2)))[-1]) == {"Bo": 5, "Mei": 3, "Ann": 2}


async def test_an_error_from_the_system_costs_only_the_league(monkeypatch):
    def fail(home):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(summaries, "kept_paths", fail)
    async with laptop() as hear:
        (notice,) = await hear(lobby_of(), START, end(1), lobby_of())
    assert "Input/output error. Play goes on" in str(notice.words)
    assert len([*data_folder().glob("games/*")]) == 4

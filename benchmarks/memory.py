"""A peer's memory over many games, with and without phones, and what they leave on its disk."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import psutil

from benchmarks.rig.phones import play_in_step, seat_phones
from benchmarks.rig.report import check, options, print_table, progress
from benchmarks.rig.tables import new_party
from p2pcards.store.results import GAMES_REMEMBERED, kept_paths
from tests.web.pages import serve
from tests.whole.peers import Peer, until

MOVES = 10
PHONES = 12
_SPARE_GAMES = 30
"""So that the peers are still there for the last reading."""
_LIBRARIES = "import cryptography.x509, msgpack, msgspec, trio, typer, zeroconf; print(); input()"


def resident_mb(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


def libraries_mb() -> float:
    command, pipe = [sys.executable, "-uc", _LIBRARIES], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process:
        process.stdout.readline()
        size_mb = resident_mb(process.pid)
        process.communicate(b"\n")
    return size_mb


class Results:
    """Counts a peer's finished games, without going through all its events each time."""

    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        self._read = self._count = 0

    def count(self) -> int:
        news = self._peer.events[self._read :]
        self._read += len(news)
        self._count += sum(event["event"] == "result" for event in news)
        return self._count

    def wait_for(self, games: int) -> None:
        while (count := self.count()) < games:
            until(lambda count=count: self.count() > count, describe=self._peer.describe)


def other_files(home: Path) -> list[Path]:
    return sorted({path for path in home.rglob("*") if path.is_file()} - {*game_files(home)})


def game_files(home: Path) -> list[Path]:
    return [*kept_paths(home), home / "summaries.jsonl"]


def size_kb(paths: list[Path]) -> str:
    return f"{len(paths):,} files, {sum(path.stat().st_size for path in paths) / 1000:,.1f} KB"


def home_after(games: int, marks: tuple[int, ...] = ()) -> tuple[list[list[float]], tuple]:
    """Each peer's memory at each mark, the host's first; and what the host's folder then holds."""
    with new_party() as party:
        game = ("--games", games, "--pace", 0, "--max-moves", MOVES, "--port", 0)
        peers = party.seat(3, *game)
        results, readings_mb = Results(peers[0]), []
        for mark in marks:
            results.wait_for(mark)
            readings_mb.append([resident_mb(peer.process.pid) for peer in peers])
            progress(f"{mark} games")
        results.wait_for(games)
        for peer in peers:
            check(peer.finish() == 0, peer.describe())
            check(len(kept_paths(peer.home)) == games, f"{peer.name} did not keep every game")
            check(not any(peer.home.rglob("*.journal")), f"{peer.name} left a journal")
        home = peers[0].home
        return readings_mb, (f"{games:,}", size_kb(game_files(home)), size_kb(other_files(home)))


def serving_mb(phones: int, marks: tuple[int, ...]) -> list[float]:
    """Read a laptop's memory after each mark's number of games, as it plays with its phones."""
    with new_party() as party:
        game = ("--games", marks[-1] + _SPARE_GAMES, "--pace", 0, "--max-moves", phones + MOVES)
        laptop, url = serve(party, "--players", phones + 1, *game)
        seated, results, readings_mb = seat_phones(url, phones), Results(laptop), []
        for mark in marks:
            play_in_step(seated, lambda mark=mark: results.count() >= mark)
            readings_mb.append(resident_mb(laptop.process.pid))
            progress(f"{mark} games with phones: {readings_mb[-1]:.1f} MB")
        return readings_mb


def _row(name: str, sizes_mb: Sequence[float], baseline_mb: float) -> list[str]:
    growth_mb = sizes_mb[-1] - sizes_mb[-2]
    return [name, *(f"{size:.1f} MB" for size in (*sizes_mb, baseline_mb)), f"{growth_mb:+.1f} MB"]


def _heads(marks: tuple[int, ...]) -> list[str]:
    return ["Peer", *(f"Game {mark:,}" for mark in marks), "Libraries alone", "Late growth"]


def main() -> None:
    is_quick = options(__doc__).parse_args().quick
    games = 50 if is_quick else 1000
    marks = (1, games // 10, games // 2, games)
    readings_mb, long_run = home_after(games + _SPARE_GAMES, marks)
    baseline_mb = libraries_mb()
    peers = zip(("Host", "Guest", "Guest"), zip(*readings_mb, strict=True), strict=True)
    print_table(_heads(marks), [_row(name, sizes_mb, baseline_mb) for name, sizes_mb in peers])
    marks = (1, 2, 5, 10) if is_quick else (1, 100, 250, 500)
    served = _row(f"Host, with {PHONES} phones", serving_mb(PHONES, marks), baseline_mb)
    print_table(_heads(marks), [served])
    short_run = home_after(min(games, GAMES_REMEMBERED))[1]
    print_table(("Games played", "Finished games", "All else"), (short_run, long_run))


if __name__ == "__main__":
    main()

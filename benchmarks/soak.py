"""Bots join, leave, and are killed and restarted at random, while game follows game.

It fails unless games keep finishing, all records of a game agree and verify, no traceback is
printed, and no journal or child process is left. The seed sets the upsets, but not their timing
against the game.
"""

import random
import secrets
import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.rig import ROOT
from benchmarks.rig.report import check, duration, options, print_table, progress
from benchmarks.rig.tables import latest, new_party
from p2pcards import read_record
from p2pcards.store.results import kept_paths
from tests.whole.peers import COMMAND, Party, Peer, until

_LOWEST = f"{ROOT / 'examples' / 'lowest_bot.py'}:choose"
STRATEGIES = {"Ann": "simple", "Bo": "random", "Cy": _LOWEST, "Di": "simple", "Ed": _LOWEST}
FEWEST = 2
UPSETS_IN_A_ROW = 8
MEAN_CALM_S = 0.6
STAND_IN_S = 1
PATIENCE_S = 60
_INTERRUPTED = 130


class Soak:
    def __init__(self, party: Party, game: str, rng: random.Random) -> None:
        self._party = party
        self._game = game
        self._rng = rng
        self._here: dict[str, Peer] = {}
        self._leaving: list[Peer] = []
        self._children: set[psutil.Process] = set()
        self.upsets: Counter[str] = Counter()
        self.diary: list[tuple[float, str]] = []
        self.recoveries_s: list[float] = []
        self.faults: list[str] = []

    def run(self, seconds: float) -> None:
        try:
            self._heal()
            ends_at = time.monotonic() + seconds
            while time.monotonic() < ends_at:
                for _ in range(UPSETS_IN_A_ROW):
                    time.sleep(self._rng.uniform(0, 2 * MEAN_CALM_S))
                    self._upset()
                self._heal()
            for name in list(self._here):
                self._leave(name).finish(PATIENCE_S)
        except AssertionError as waited:
            self.faults.append(f"The table stood still: {waited}")
        else:
            self.faults += self._left_behind()
        self.faults += self._misbehaviour()

    def _upset(self) -> None:
        absent = [name for name in STRATEGIES if name not in self._here]
        if len(self._here) <= FEWEST or self._rng.random() < len(absent) / len(STRATEGIES):
            self._join(self._rng.choice(absent))
            return
        hosts = [name for name, peer in self._here.items() if _is_host(peer)]
        name = self._rng.choice(hosts if self._rng.random() < 0.5 and hosts else list(self._here))
        if self._rng.random() < 0.4:
            self._leave(name)
            return
        self._take_out(name, "kills").kill()
        if self._rng.random() < 0.5:
            self._join(name)

    def _join(self, name: str) -> None:
        for peer in self._leaving:
            if peer.name == name:
                peer.finish()  # or the newcomer would get another key
        self._note("joins", name)
        self._here[name] = self._party.start(
            name,
            self._game,
            "--strategy",
            STRATEGIES[name],
            "--games",
            1_000_000,
            "--pace",
            0,
            "--stand-in",
            STAND_IN_S,
            "--max-moves",
            150,
            "--port",
            0,
        )

    def _leave(self, name: str) -> Peer:
        self._here[name].wait_for("listening")  # before that, Ctrl-C is Python's to report
        self._leaving.append(peer := self._take_out(name, "leaves"))
        peer.quit()
        return peer

    def _take_out(self, name: str, how: str) -> Peer:
        peer = self._here.pop(name)
        if peer.process.poll() is not None:
            self.faults.append(f"It stopped by itself: {peer.describe()}")
        with suppress(psutil.Error):
            self._children.update(psutil.Process(peer.process.pid).children(recursive=True))
        self._note(how, name)
        return peer

    def _note(self, how: str, name: str) -> None:
        self.upsets[how] += 1
        self.diary.append((time.perf_counter(), f"{how}: {name}"))

    def _heal(self) -> None:
        """Everyone comes back, and all must finish a game together."""
        for name in STRATEGIES:
            if name not in self._here:
                self._join(name)
        began, peers = time.perf_counter(), self._here.values()

        def has_played_with_all(peer: Peer) -> bool:
            result = latest(peer, "result")
            return bool(result and result["at"] > began and len(result["places"]) == len(peers))

        until(
            lambda: all(map(has_played_with_all, peers)),
            PATIENCE_S,
            lambda: "\n".join(peer.describe() for peer in peers),
        )
        self.recoveries_s.append(time.perf_counter() - began)

    def _left_behind(self) -> Iterator[str]:
        for journal in self._party.folder.glob("*-home/keys/*/journals/*"):
            yield f"A journal was left: {journal.relative_to(self._party.folder)}"
        with suppress(AssertionError):
            until(lambda: not any(map(_is_alive, self._children)), 5)
        for child in filter(_is_alive, self._children):
            yield f"A child was left: {child.cmdline()}"
            child.kill()

    def _misbehaviour(self) -> Iterator[str]:
        for peer in self._party.peers:
            is_mismatch = any(result["mismatch"] for result in peer.seen("result"))
            if "Traceback" in peer.errors or "cannot be trusted" in peer.errors or is_mismatch:
                yield peer.describe()
        for peer in self._leaving:
            if peer.finish() != _INTERRUPTED:
                yield f"Exit status {peer.process.returncode} after Ctrl-C: {peer.describe()}"


def _is_host(peer: Peer) -> bool:
    return (latest(peer, "host") or {}).get("name") == peer.name


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def check_records(paths: list[Path]) -> tuple[int, list[str]]:
    """How many games they hold, and what is wrong with them."""
    games = defaultdict(dict)
    for path in paths:
        record = read_record(path)
        games[record.deck][record.moves] = path
    faults = [f"Records differ: {list(each.values())}" for each in games.values() if len(each) > 1]
    verify = subprocess.run([*COMMAND, "verify", *paths], capture_output=True, text=True)
    return len(games), faults + ([verify.stderr] if verify.returncode else [])


def keep_evidence(party: Party, soak: Soak, folder: Path) -> None:
    shutil.copytree(party.folder, folder, dirs_exist_ok=True)
    lines = soak.diary + [
        (event["at"], f"    {peer.name} {event}")
        for peer in party.peers
        for event in peer.events
        if event["event"] not in ("move", "race", "late_tap")
    ]
    text = "".join(f"{at:.3f} {line}\n" for at, line in sorted(lines))
    (folder / "timeline.txt").write_text(text + "".join(peer.errors for peer in party.peers))


def soak_row(game: str, seconds: float, seed: int, keep: Path | None) -> tuple[object, ...]:
    progress(f"{game} for {seconds:g} s, with --seed {seed}")
    with new_party() as party:
        soak = Soak(party, game, random.Random(f"{game} {seed}"))
        soak.run(seconds)
        paths = [path for name in STRATEGIES for path in kept_paths(party.folder / f"{name}-home")]
        games, faults = check_records(paths)
        wait_s = max(soak.recoveries_s, default=PATIENCE_S)
        faults += soak.faults
        for fault in faults:
            print(fault, file=sys.stderr)
        if keep:
            keep_evidence(party, soak, keep / game)
        upsets = (soak.upsets[how] for how in ("joins", "leaves", "kills"))
        return game, f"{seconds:g} s", *upsets, games, len(paths), duration(wait_s), len(faults)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(1_000_000))
    parser.add_argument("--seconds", type=float, help="for each game; default 30, or 5 if quick")
    parser.add_argument("--keep", type=Path, help="copy the data folders and a timeline there")
    asked = parser.parse_args()
    seconds = asked.seconds or (5 if asked.quick else 30)
    rows = [soak_row(game, seconds, asked.seed, asked.keep) for game in ("burn", "egyptian")]
    print_table(
        (
            "Game",
            "Time",
            "Joins",
            "Leaves",
            "Kills",
            "Games finished",
            "Records checked",
            "Slowest recovery",
            "Faults",
        ),
        rows,
    )
    check(not any(row[-1] for row in rows), "the soak found the faults above")


if __name__ == "__main__":
    main()

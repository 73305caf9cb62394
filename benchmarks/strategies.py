"""A user's strategy beside a built-in one, and a contest's memory as its games grow.

Each strategy picks any legal move, in two-player Burn. The time is CPU time, with that of every
process that a run starts. The memory is the peak of the command's own process.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile

from benchmarks.rig.report import check, options, print_table, progress
from p2pcards import simulate

LONGEST_GAME = 1000


def any_dict(turn):
    return turn.rng.choice(turn.legal)


def any_move(turn):
    return turn.rng.choice(turn.moves)


APART = "benchmarks.strategies:any_dict"
ROWS = {
    "built-in `random`, both seats": ["random"] * 2,
    "a function of `turn.legal`, one seat": [any_dict, "random"],
    "a function of `turn.legal`, both seats": [any_dict] * 2,
    "a function of `turn.moves`, both seats": [any_move] * 2,
    "in its own process, as the command runs it, one seat": [APART, "random"],
}


def cpu_s() -> float:
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(each.ru_utime + each.ru_stime for each in used)


def rate(strategies: list, games: int, seed: int) -> float:
    began = cpu_s()
    result = simulate("burn", strategies, games=games, seed=seed, max_moves=LONGEST_GAME)
    check(not any(row["faults"] for row in result["strategies"]), "a strategy was at fault")
    return result["moves"] / (cpu_s() - began)


def speed(rounds: int, games: int) -> None:
    # Taking turns spreads the machine's ups and downs over all rows alike.
    runs = [{row: rate(ROWS[row], games, seed) for row in ROWS} for seed in range(rounds)]
    baseline, lines = next(iter(ROWS)), []
    for row in ROWS:
        ratio = statistics.median(run[row] / run[baseline] for run in runs)
        moves = statistics.median(run[row] for run in runs)
        lines.append((row, f"{moves:,.0f}", f"{ratio:.2f}"))
    print_table(("strategy", "moves/s", "against `random`"), lines)


def peak_mb(*arguments: object) -> str:
    command = [sys.executable, "-m", "p2pcards_cli", *map(str, arguments), "--max-moves=10"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    check(process.returncode == 0, f"{arguments[0]} failed")
    return f"{usage.ru_maxrss / (1e6 if sys.platform == 'darwin' else 1e3):.1f} MB"


def memory(sizes: tuple[int, ...]) -> None:
    entries = "--entry=a=simple", "--entry=b=random"
    simulating, in_tournament = ["`simulate`"], ["`tournament --out`"]
    for games in sizes:
        progress(f"{games} games")
        simulating.append(peak_mb("simulate", "burn", f"--games={games}"))
        with tempfile.TemporaryDirectory() as out:
            size = f"--games={games}", f"--out={out}"
            in_tournament.append(peak_mb("tournament", "burn", *entries, *size))
    heads = ("peak memory, with games of 10 moves", *(f"{games:,} games" for games in sizes))
    print_table(heads, (simulating, in_tournament))


def main() -> None:
    quick = options(__doc__).parse_args().quick
    memory((200, 1000) if quick else (2000, 20_000))  # first: a child inherits our own peak
    speed(*((1, 20) if quick else (3, 200)))


if __name__ == "__main__":
    main()

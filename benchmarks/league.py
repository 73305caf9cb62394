"""How long `league` and `stats` take to open, with thousands of finished games kept."""

import json
import os
import random
import resource
import subprocess
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.rig.report import check, duration, options, print_table, progress
from p2pcards import Record
from p2pcards.games.catalog import GAMES
from tests.cli.tables import NAMES, record_of
from tests.cli.terminal import P2PCARDS

DISTINCT_GAMES = 40
GAMES_AN_EVENING = 10


def whole_game(number: int, rng: random.Random) -> Record:
    """Play a game to its end, with a race of every seat's taps for each tenth move."""
    game, players = list(GAMES)[number % 2], 2 + number % 5
    record = record_of(game, players, seed=number, moves=1000)
    if not record.replay().over:
        record = record.with_moves([{"do": "stop"}])
    for seq in range(10, len(record.moves), 10) if GAMES[game].realtime else ():
        times = sorted(round(rng.uniform(200, 900), 1) for _ in range(players))
        seats = rng.sample(range(players), players)
        taps = [{"player": seat, "ms": ms} for seat, ms in zip(seats, times, strict=True)]
        record = record.with_moves([{"note": "race", "seq": seq, "taps": taps}])
    return record


def fill(home: Path, games: int) -> None:
    rng = random.Random(0)
    records = [whole_game(number, rng) for number in range(DISTINCT_GAMES)]
    bodies = [record.text().partition("\n")[2] for record in records]
    (home / "games").mkdir()
    for number in range(games):
        record, body = records[number % DISTINCT_GAMES], bodies[number % DISTINCT_GAMES]
        names = tuple(rng.sample(NAMES, len(record.players)))
        terms = {"id": str(number), "seats": [{"key": name} for name in names]}
        kept = {"note": "kept", "format": 1, "id": str(number), "name": "Ann", "you": None}
        kept |= {"finished": f"{2020 + number // 1000}-01-01T00:00:00.{number % 1000:03}+00:00"}
        kept |= {"table": "party", "evening": str(number // GAMES_AN_EVENING), "practice": False}
        notes = {"note": "deal", "terms": json.dumps(terms)}, kept | {"people": [0, 1]}
        text = replace(record, players=names, lines=()).text() + body
        text += "".join(json.dumps(note) + "\n" for note in notes)
        (home / "games" / f"{number}.jsonl").write_text(text, "utf-8")


def timed(home: Path, *arguments: str) -> tuple[float, float, str]:
    """Run the command. Return its seconds by the clock and of CPU, and its output."""

    def cpu_s() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    began, cpu_before = perf_counter(), cpu_s()
    env = os.environ | {"P2PCARDS_HOME": str(home)}
    output = subprocess.check_output([*P2PCARDS, *arguments], env=env, encoding="utf-8")
    return perf_counter() - began, cpu_s() - cpu_before, output


def row(name: str, home: Path, trials: int, *arguments: str) -> tuple[object, ...]:
    clock_s, cpu_s, _ = zip(*(timed(home, *arguments) for _ in range(trials)), strict=True)
    return name, trials, duration(median(clock_s)), duration(max(clock_s)), duration(median(cpu_s))


def main() -> None:
    games, trials = (200, 1) if options(__doc__).parse_args().quick else (5000, 7)
    with TemporaryDirectory(prefix="p2pcards-") as folder:
        home = Path(folder)
        timed(home, "league")  # not counted: Python may have to compile the code first
        empty = row("`league`, with no games", home, trials, "league")
        fill(home, games)
        progress(f"{games:,} games are kept")
        rows = [
            row("`league`, never read before", home, 1, "league"),
            row("`league`", home, trials, "league"),
            row("`league --evening`", home, trials, "league", "--evening"),
            row("`stats --name Bo`", home, trials, "stats", "--name", "Bo"),
        ]
        counted = sum(
            json.loads(line)["games"] for line in timed(home, "league", "--json")[2].splitlines()
        )
        check(counted == sum(2 + number % 5 for number in range(games)), "a seat was not counted")
    print_table(("Command", "Trials", "Median", "Worst", "CPU"), [*rows, empty])


if __name__ == "__main__":
    main()

"""Time and memory to write, read and check records of growing length, beside bare JSON parsing."""

import argparse
import json
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from p2pcards import Record, new_record
from p2pcards.games.records import MAX_MOVES, parse_record


def long_record(moves: int) -> Record:
    """Two players who take the pile whenever they may never finish a game of Burn."""
    record = new_record("burn", ["Ann", "Bo"], {"voluntary_pickup": True}, seed=0)
    game, made = record.start(), []
    while len(made) < moves:
        legal = game.legal(game.waiting_for()[0])
        keeps_going = [move for move in legal if move.do == "pickup"] or [
            move for move in legal if "T" not in str(move.to_json()["cards"])
        ]
        made.append((keeps_going or legal)[0])
        game.apply(made[-1])
    return record.with_moves(made)


def least_ms(work: Callable[[], object]) -> float:
    def once() -> float:
        began = time.process_time()
        work()
        return time.process_time() - began

    return 1000 * min(once() for _ in range(3))


def peak_mb(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def parse_json(data: bytes) -> list[object]:
    return [json.loads(line) for line in data.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    lengths = (100, 1000, 10_000) + (() if parser.parse_args().quick else (100_000, MAX_MOVES))
    print("    moves  file MB  write ms  read ms  read MB  bare JSON ms  bare JSON MB")
    for moves in lengths:
        record = long_record(moves)
        data = record.text().encode()
        read, bare = partial(parse_record, data), partial(parse_json, data)
        print(
            f"{moves:9,}{len(data) / 1e6:9.2f}{least_ms(record.text):10.1f}{least_ms(read):9.1f}"
            f"{peak_mb(read):9.2f}{least_ms(bare):14.1f}{peak_mb(bare):14.2f}"
        )


if __name__ == "__main__":
    main()

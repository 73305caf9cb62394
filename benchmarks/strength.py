"""How often each built-in strategy beats another, beside the share that equals would win."""

import argparse
import time

from p2pcards import simulate
from p2pcards.games.catalog import PRESETS

# Each number of games is a multiple of the table's orders of seats.
MATCHES = (
    ("burn", ("simple", "random"), 2000),
    ("burn", ("strong", "random"), 20),
    ("burn", ("strong", "simple"), 200),
    ("burn", ("strong", "simple", "simple"), 24),
    ("egyptian", ("simple", "random"), 1000),
    ("egyptian", ("strong", "random"), 100),
    ("egyptian", ("strong", "simple"), 60),
    ("egyptian", ("strong", "simple", "simple"), 24),
    ("palace", ("simple", "random"), 1000),
    ("palace", ("strong", "simple"), 100),
    ("shithead", ("simple", "random"), 1000),
    ("shithead", ("strong", "simple"), 100),
    ("ratscrew", ("simple", "random"), 1000),
    ("ratscrew", ("strong", "simple"), 60),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="two games of each match")
    parser.add_argument("--times", type=int, default=1, help="so many times the games")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="just these games or presets")
    asked = parser.parse_args()
    print("| Game | Strategy | Against | Games | Wins | 95% bounds | Even share | ms a move |")
    print("| --- | --- | --- | --: | --: | --: | --: | --: |")
    for name, strategies, games in MATCHES:
        if asked.only and name not in asked.only:
            continue
        game, rules = PRESETS.get(name, (name, {}))
        began = time.process_time()
        count = 2 if asked.quick else games * asked.times
        result = simulate(game, strategies, games=count, rules=rules)
        if any(row["faults"] for row in result["strategies"]):
            raise SystemExit("A strategy was at fault.")
        first, others = result["strategies"][0], strategies[1:]
        # All of this process's time is put down to the first seat's share of the moves.
        move_ms = 1000 * (time.process_time() - began) * len(strategies) / result["moves"]
        cells = (
            name,
            first["strategy"],
            others[0] if len(others) == 1 else f"{len(others)} × {others[0]}",
            f"{result['games']:,}",
            f"{first['wins'] / result['games']:.1%}",
            f"{first['low']:.1%} – {first['high']:.1%}",
            f"{1 / len(strategies):.0%}",
            f"{move_ms:.2f}" if move_ms < 1 else f"{move_ms:.0f}",
        )
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()

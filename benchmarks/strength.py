"""How often each built-in strategy beats another, beside the share that equals would win."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

from p2pcards.arena.series import Plan
from p2pcards.arena.simulation import simulate
from p2pcards.arena.totals import Totals, wilson

EXAMPLES = Path(__file__).parent.parent / "examples"


def matches() -> Iterator[tuple[Plan, int]]:
    yield Plan("burn", ("simple", "random")), 2000
    yield Plan("burn", ("strong", "random")), 100
    yield Plan("burn", ("strong", "simple")), 2000
    yield Plan("burn", ("strong", "lowest_bot.py:choose"), folder=EXAMPLES), 100
    yield Plan("burn", ("strong", "simple", "simple", "simple")), 500
    yield Plan("burn", ("strong", "simple"), {"two_hands": True}), 100
    yield Plan("egyptian", ("simple", "random")), 2000
    yield Plan("egyptian", ("strong", "random")), 100
    yield Plan("egyptian", ("strong", "simple")), 200
    yield Plan("egyptian", ("strong", "simple", "simple", "simple")), 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one game in a hundred")
    quick = parser.parse_args().quick
    print("| Game | Strategy | Against | Games | Wins | 95% bounds | Even share | ms a move |")
    print("| --- | --- | --- | --: | --: | --: | --: | --: |")
    for plan, games in matches():
        total, began = Totals.empty(len(plan.strategies)), time.process_time()
        for batch in simulate(plan, games // 100 if quick else games):
            total.add(batch)
        if any(total.faults):
            raise SystemExit("\n".join(map(str, total.causes.values())))
        first, *others = plan.strategies
        # All of this process's time is put down to the first seat's share of the moves.
        move_ms = 1000 * (time.process_time() - began) * len(plan.strategies) / total.moves
        low, high = wilson(total.wins[0], total.games)
        cells = (
            ", ".join((plan.game, *plan.rules)),
            first,
            others[0] if len(others) == 1 else f"{len(others)} × {others[0]}",
            f"{total.games:,}",
            f"{total.wins[0] / total.games:.1%}",
            f"{low:.1%} – {high:.1%}",
            f"{1 / len(plan.strategies):.0%}",
            f"{move_ms:.2f}" if move_ms < 1 else f"{move_ms:.0f}",
        )
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()

"""Two terminals 2 ms apart on good Wi-Fi, in enough races to tell 99% from 95%."""

import random

from benchmarks.fairness import GAP_HEADS, TERMINALS, TERMINALS_LINK, gap_row
from benchmarks.rig.races import plan_races, race_terminals
from benchmarks.rig.report import options, print_table, progress

GAP_MS = 2


def main() -> None:
    games, repeats = (1, 5) if options(__doc__).parse_args().quick else (4, 50)
    rng, races = random.Random(GAP_MS), []
    for _ in range(games):
        plans = plan_races(repeats, rng, (GAP_MS,))
        races += race_terminals(TERMINALS_LINK, plans, rng.getrandbits(32))
        progress(f"{len(races)} races")
    print_table(GAP_HEADS, [gap_row(TERMINALS, races, GAP_MS)])


if __name__ == "__main__":
    main()

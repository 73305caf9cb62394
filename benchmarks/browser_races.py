"""How often the quicker player wins a race when real Chromium pages take part, on the poor links.

The last rows are two terminals, one of which serves twelve pages meanwhile. It needs Linux.
"""

import random
from functools import partial

from benchmarks.fairness import GAP_HEADS, LINKS, gap_row
from benchmarks.rig.page_races import race_pages, race_terminal_and_page, race_while_serving
from benchmarks.rig.races import plan_races
from benchmarks.rig.report import options, print_table, progress

CROWDED, LOPSIDED, GOOD = (LINKS[n] for n in ("Crowded Wi-Fi", "60 ms down, 5 up", "Good Wi-Fi"))
# Each heat: how to play a game, its gaps, and the repeats in each game.
HEATS = {
    "Browser on crowded Wi-Fi · browser 60 ms down": (
        partial(race_pages, (CROWDED, LOPSIDED)),
        (5, 10, 10),
        (17, 17),
    ),
    "Terminal · browser on crowded Wi-Fi": (
        partial(race_terminal_and_page, CROWDED),
        (20,),
        (40,),
    ),
    "Terminal · browser 60 ms down": (
        partial(race_terminal_and_page, LOPSIDED),
        (20,),
        (40,),
    ),
    "Terminal serving 12 · terminal on good Wi-Fi": (
        partial(race_while_serving, 12, GOOD),
        (5,),
        (50,),
    ),
}


def main() -> None:
    is_quick = options(__doc__).parse_args().quick
    rows = []
    for name, (play, gaps_ms, games) in HEATS.items():
        rng, races = random.Random(name), []
        for repeats in (2,) if is_quick else games:
            races += play(plan_races(repeats, rng, gaps_ms), rng.getrandbits(32))
            progress(f"{name}: {len(races)} races")
        rows += [gap_row(name, races, gap_ms) for gap_ms in dict.fromkeys(gaps_ms)]
    print_table(GAP_HEADS, rows)


if __name__ == "__main__":
    main()

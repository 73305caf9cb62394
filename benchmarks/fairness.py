"""How often the quicker player wins a race, beside what order of arrival would have given.

A host and a guest tap with known reactions, through a delaying link. A full run also writes the
plot in docs/pictures.
"""

import math
import os
import random
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter
from pathlib import Path
from statistics import median

from benchmarks.rig import ROOT
from benchmarks.rig.plot import Line, Share, fairness_svg
from benchmarks.rig.races import (
    GAPS_MS,
    GUEST,
    HOST,
    Race,
    Round,
    plan_races,
    race_bots,
    race_terminals,
)
from benchmarks.rig.relay import Link
from benchmarks.rig.report import options, percentile, print_table, progress

LINKS = {
    "Wired": Link(0.2, 0.2, jitter_ms=0.05),
    "Good Wi-Fi": Link(2, 2, jitter_ms=3),
    "Crowded Wi-Fi": Link(10, 10, jitter_ms=20, loss=0.01),
    "60 ms down, 5 up": Link(60, 5),
}
TERMINALS, TERMINALS_LINK = "Terminals, good Wi-Fi", LINKS["Good Wi-Fi"]
GAP_HEADS = (
    "Players",
    "Gap",
    "Races",
    "Quicker won",
    "First · second",
    "By arrival",
    "Table's error, median · 99%",
)
CORES_A_TABLE = 2
PLOT = ROOT / "docs" / "pictures" / "fairness.svg"

Judge = Callable[[Race], int]
by_table, by_arrival = attrgetter("winner"), attrgetter("first_to_arrive")


def race_for(
    seconds: float, repeats: int, play: Round, links: Mapping[str, Link]
) -> dict[str, list[Race]]:
    """Game after game on each link. Tables that share cores delay each other's taps."""
    stop = threading.Event()
    at_once = max(1, (os.cpu_count() or 1) // CORES_A_TABLE)

    def keep_racing(name: str) -> list[Race]:
        rng, races, game_s = random.Random(name), [], 0.0
        ends_at = time.monotonic() + seconds
        while not stop.is_set() and (not races or time.monotonic() + game_s < ends_at):
            began = time.monotonic()
            races += play(links[name], plan_races(repeats, rng), rng.getrandbits(32))
            game_s = time.monotonic() - began
            progress(f"{name}: {len(races)} races")
        return races

    with ThreadPoolExecutor(at_once) as pool:
        try:
            return dict(zip(links, pool.map(keep_racing, links), strict=True))
        finally:
            stop.set()


def won(races: Sequence[Race], judge: Judge, quicker: int | None = None) -> Share:
    """How many went to the player who was really quicker: either, or only that seat."""
    counted = [race for race in races if quicker in (None, race.quicker)]
    return Share(sum(judge(race) == race.quicker for race in counted), len(counted))


def at_gap(races: Sequence[Race], gap_ms: int) -> list[Race]:
    return [race for race in races if race.plan.gap_ms == gap_ms]


def by_seat(races: Sequence[Race], judge: Judge) -> str:
    shares = (won(races, judge, seat) for seat in (HOST, GUEST))
    return " · ".join(f"{share.wins}/{share.races}" for share in shares)


def gap_row(name: str, races: Sequence[Race], gap_ms: int) -> tuple[object, ...]:
    """To go under `GAP_HEADS`."""
    some = at_gap(races, gap_ms)
    gains_ms = (race.host_gain_ms for race in some)
    errors_ms = [abs(gain) for gain in gains_ms if gain is not None] or [math.nan]
    return (
        name,
        f"{gap_ms} ms",
        len(some),
        won(some, by_table),
        by_seat(some, by_table),
        won(some, by_arrival),
        f"{median(errors_ms):.2f} · {percentile(errors_ms, 0.99):.2f} ms",
    )


def gap_rows(name: str, races: Sequence[Race]) -> Iterator[tuple[object, ...]]:
    for gap_ms in GAPS_MS:
        some = at_gap(races, gap_ms)
        fair = won(some, by_table)
        yield (
            name,
            f"{gap_ms} ms",
            len(some),
            fair,
            by_seat(some, by_table),
            won(some, by_arrival),
            by_seat(some, by_arrival),
        )


def lean_row(name: str, races: Sequence[Race]) -> tuple[object, ...]:
    gains_ms = [gain for race in races if (gain := race.host_gain_ms) is not None]
    strays_ms = [abs(race.real_gap_ms - race.plan.gap_ms) for race in races]

    def host_share(judge: Judge) -> Share:
        return Share(sum(judge(race) == HOST for race in races), len(races))

    return (
        name,
        f"{sum(race.quicker == HOST for race in races) / len(races):.1%}",
        host_share(by_table),
        host_share(by_arrival),
        f"{median(gains_ms):+.2f} ms",
        *(
            f"{median(values):.2f} · {percentile(values, 0.99):.2f} ms"
            for values in ([abs(gain) for gain in gains_ms], strays_ms)
        ),
    )


def report(results: Mapping[str, Sequence[Race]]) -> None:
    seats = "Host · guest"
    print_table(
        ("Link", "Gap", "Races", "Quicker won", seats, "By arrival", seats),
        (row for name, races in results.items() for row in gap_rows(name, races)),
    )
    print_table(
        (
            "Link",
            "Host was quicker",
            "Host won",
            "By arrival",
            "Host's gain",
            "Table's error, median · 99%",
            "Tappers' error, median · 99%",
        ),
        (lean_row(name, races) for name, races in results.items()),
    )


def plot(results: Mapping[str, Sequence[Race]]) -> str:
    lines = {
        Line("p2pcards, host quicker", "#0969da"): (by_table, HOST),
        Line("p2pcards, guest quicker", "#d1570d"): (by_table, GUEST),
        Line("order of arrival, host quicker", "#0969da", "4 3"): (by_arrival, HOST),
        Line("order of arrival, guest quicker", "#d1570d", "4 3"): (by_arrival, GUEST),
    }
    panels = {
        name: {
            line: [won(at_gap(races, gap_ms), *judging) for gap_ms in GAPS_MS]
            for line, judging in lines.items()
        }
        for name, races in results.items()
    }
    return fairness_svg(GAPS_MS, panels)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--plot", type=Path, help="write the plot here, also in a quick run")
    asked = parser.parse_args()
    bots_s, terminals_s, repeats = (0, 0, 3) if asked.quick else (110, 90, 12)
    results = race_for(bots_s, repeats, race_bots, LINKS)
    results |= race_for(terminals_s, repeats, race_terminals, {TERMINALS: TERMINALS_LINK})
    report(results)
    if path := asked.plot or (None if asked.quick else PLOT):
        path.write_text(plot(results), encoding="utf-8")


if __name__ == "__main__":
    main()

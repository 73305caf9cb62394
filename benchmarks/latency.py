"""A guest's Burn move at a table of three, from the press to the guest's own view of it."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, takewhile
from statistics import median
from typing import NamedTuple

from benchmarks.rig import ROOT, probe
from benchmarks.rig.baselines import echo_port, round_trips_s, syncs_s
from benchmarks.rig.relay import Link, Relay, relay_to
from benchmarks.rig.report import check, duration, options, percentile, print_table
from benchmarks.rig.tables import environment, new_party, program

LINK = Link(10, 10)
TABLES = 5
ROUNDS = 10
"""A machine's speed drifts, so moves and their baselines are timed in turns."""


class Timed(NamedTuple):
    seconds: float
    turned_up: bool


@contextmanager
def table(link: Link | None, think_s: float) -> Iterator[Callable[[int], list[Timed]]]:
    """Gives a function that times so many moves. A link is both guests' way to the host."""
    with new_party() as party, ExitStack() as stack:
        staller = (*program("staller", think_s), "--port", 0, "--games", 10_000)
        game = ("burn", "--players", 3, "--pace", 0, "--max-moves", 300)
        host = party.start("Ann", *game, *staller, "--no-discovery")
        host.wait_for("host")
        relay: Relay | None = None
        if link:
            relay = stack.enter_context(relay_to(host.wait_for("listening")["port"], link))
        address = relay.address if relay else host.address
        party.start("Bo", *staller, "--connect", address).wait_for("host")
        guest = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-m", probe.__name__, address, str(think_s)],
                env=os.environ | environment(party, probe.NAME),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                cwd=ROOT,
            )
        )
        stack.callback(guest.kill)

        def read_round() -> list[Timed]:
            lines = map(str.split, takewhile(lambda line: line != "done\n", guest.stdout))
            return [Timed(float(seconds), turned_up == "1") for seconds, turned_up in lines]

        def time_moves(count: int) -> list[Timed]:
            print(count, file=guest.stdin, flush=True)
            moves = read_round()
            check(len(moves) == count, f"the guest made {len(moves)} moves\n{host.describe()}")
            return moves

        read_round()  # an empty one, once it has been dealt to
        yield time_moves
        check(len(host.seen("host")) == 1, f"the host changed\n{host.describe()}")
        if relay:
            relay.check_carries_all(host.process.pid, links=2)


def spread(times_s: list[float]) -> tuple[object, ...]:
    return f"{len(times_s):,}", duration(median(times_s)), duration(percentile(times_s, 0.99))


def far_rows(count: int) -> Iterator[tuple[object, ...]]:
    trips_s, moves = [], []
    with echo_port() as port, relay_to(port, LINK) as relay, table(LINK, probe.THINK_S) as timed:
        for _ in range(ROUNDS):
            trips_s += round_trips_s(relay.address, count // ROUNDS)
            moves += timed(count // ROUNDS)
    link_s = median(trips_s)
    for name, kinds in {
        "20 ms round trip": (True, False),
        "… those that turn up a card": (True,),
        "… the others": (False,),
    }.items():
        times_s = [move.seconds for move in moves if move.turned_up in kinds]
        trips = median(times_s) / link_s
        yield name, *spread(times_s), f"round trip {duration(link_s)}", f"{trips:.2f} round trips"


class Sitting(NamedTuple):
    moves_s: list[float]
    syncs_s: list[float]
    trips_s: list[float]

    @property
    def trips_beyond_two_syncs(self) -> float:
        return (median(self.moves_s) - 2 * median(self.syncs_s)) / median(self.trips_s)


def sit(count: int, pause_s: float) -> Sitting:
    """A machine that has rested is slower at everything, so the baselines rest alike."""
    sitting, each = Sitting([], [], []), count // ROUNDS
    with echo_port() as port, new_party() as party, table(None, pause_s) as time_moves:
        for _ in range(ROUNDS):
            sitting.trips_s.extend(round_trips_s(f"127.0.0.1:{port}", each, pause_s))
            sitting.syncs_s.extend(syncs_s(party.folder, each, pause_s))
            sitting.moves_s.extend(move.seconds for move in time_moves(each))
    return sitting


def near_row(name: str, count: int, pause_s: float) -> tuple[object, ...]:
    """One set of processes can be a tenth quicker than the next, so there are several."""
    sittings = [sit(count // TABLES, pause_s) for _ in range(TABLES)]
    whole = Sitting(*(list(chain(*times_s)) for times_s in zip(*sittings, strict=True)))
    trips = whole.trips_beyond_two_syncs
    each = [sitting.trips_beyond_two_syncs for sitting in sittings]
    return (
        name,
        *spread(whole.moves_s),
        f"sync {duration(median(whole.syncs_s))}, round trip {1000 * median(whole.trips_s):.3f} ms",
        f"2 syncs + {trips:.1f} round trips ({min(each):.1f} to {max(each):.1f})",
    )


def main() -> None:
    count = 50 if options(__doc__).parse_args().quick else 150
    print_table(
        ("Table", "Moves", "Median", "99%", "Baseline", "In its terms"),
        [
            *far_rows(count),
            near_row("One machine, from rest", 2 * count, probe.THINK_S),
            near_row("One machine, back to back", 20 * count, 0.0),
        ],
    )


if __name__ == "__main__":
    main()

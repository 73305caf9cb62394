"""How long a table of three stands still when its host is killed, frozen, or quits."""

import signal
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from time import perf_counter

from benchmarks.rig.report import check, duration, options, print_table
from benchmarks.rig.tables import endless_burn, latest, new_party, program, wait_for_moves
from tests.whole.peers import Peer, until

NAMES = ["Ann", "Bo", "Cy"]
THINK_S = 0.03
FAULTS = {"Killed": signal.SIGKILL, "Frozen": signal.SIGSTOP, "Quitting": signal.SIGINT}
_MOVES_BEFORE = 15


@dataclass(frozen=True)
class Trial:
    new_host_s: float
    next_move_s: float
    usual_move_s: float


def trial(fault: signal.Signals) -> Trial:
    with new_party() as party:
        arguments = (*endless_burn(party, NAMES), *program("staller", THINK_S), "--port", 0)
        host = party.start(NAMES[0], *arguments, "--no-discovery")
        host.wait_for("host")
        guests = [party.start(name, *arguments, "--connect", host.address) for name in NAMES[1:]]
        wait_for_moves(host, _MOVES_BEFORE)
        # Just after the host's own move, so that the game does not wait for its empty seat.
        until(lambda: latest(host, "move")["player"] == 0, describe=host.describe)
        struck_at = perf_counter()
        host.process.send_signal(fault)
        check(len(host.seen("host")) == 1, f"the host changed too soon\n{host.describe()}")
        settled_at, moved_at = zip(*(_recovery(guest, struck_at) for guest in guests), strict=True)
        check(guests[0].host == guests[1].host != host.name, "the guests follow different hosts")
        shown = host.moves
        for guest in guests:
            wait_for_moves(guest, len(shown))
            check(guest.moves[: len(shown)] == shown, "a move that the host showed was lost")
        before = [move["at"] for move in guests[0].seen("move") if move["at"] < struck_at]
        usual_s = median(after - at for at, after in pairwise(before[len(NAMES) :]))
        return Trial(max(settled_at) - struck_at, max(moved_at) - struck_at, usual_s)


def _recovery(guest: Peer, struck_at: float) -> tuple[float, float]:
    settled_at = guest.wait_for("host", after=struck_at)["at"]
    return settled_at, guest.wait_for("move", after=settled_at)["at"]


def row(name: str, trials: int) -> tuple[object, ...]:
    results = [trial(FAULTS[name]) for _ in range(trials)]
    hosts_s = [each.new_host_s for each in results]
    moves_s = [each.next_move_s for each in results]
    return (
        name,
        trials,
        *(duration(pick(times_s)) for times_s in (hosts_s, moves_s) for pick in (median, max)),
        duration(median(each.usual_move_s for each in results)),
    )


def main() -> None:
    trials = 1 if options(__doc__).parse_args().quick else 5
    print_table(
        ("The host is", "Trials", "New host", "Worst", "Next move", "Worst", "No fault"),
        [row(name, trials) for name in FAULTS],
    )


if __name__ == "__main__":
    main()

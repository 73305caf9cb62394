"""Many machines started together beside two other tables, and the host's work for one move."""

from contextlib import ExitStack
from dataclasses import dataclass
from statistics import mean

import psutil

from benchmarks.rig.report import check, duration, options, print_table, progress
from benchmarks.rig.tables import latest, new_party, wait_for_moves
from p2pcards import read_record
from tests.whole.peers import Peer

CROWDS = (3, 12, 32)
SEATS = (3, 6, 12, 30)
_CROWD_MOVES = 100
_PATIENCE_S = 120


def crowd_row(machines: int) -> tuple[object, ...]:
    """All are given the same command, and find each other by mDNS."""
    progress(f"{machines} machines at once")
    with ExitStack() as stack:
        party, *others = (stack.enter_context(new_party()) for _ in range(3))
        neighbours = [other.seat(2, "--games", 1000, "--port", 0) for other in others]
        game = ("--players", machines, "--pace", 0, "--max-moves", _CROWD_MOVES, "--port", 0)
        peers = [party.start(f"P{number}", *game) for number in range(machines)]

        def last_s(kind: str) -> float:
            events = [peer.wait_for(kind, patience_s=_PATIENCE_S) for peer in peers]
            return max(event["at"] for event in events) - peers[0].started_at

        listening_s, dealt_s, over_s = map(last_s, ("listening", "start", "result"))
        records = [read_record(peer.record) for peer in peers]
        check(len(records[0].players) == machines, "not every machine was seated")
        check(len({(each.deck, each.moves) for each in records}) == 1, "the records differ")
        for peer in (peer for pair in neighbours for peer in pair):
            seated = {len(start["players"]) for start in peer.seen("start")}
            check(seated == {2} and peer.process.poll() is None, peer.describe())
        changes = max(len(peer.seen("host", peer.seen("start")[0]["at"])) for peer in peers)
        return machines, duration(listening_s), duration(dealt_s), duration(over_s), changes


@dataclass(frozen=True)
class Work:
    """For one move."""

    host_s: float
    guest_s: float
    wall_s: float


def work(seats: int, moves: int) -> Work:
    progress(f"a game of {seats} seats")
    with new_party() as party:
        # With every deck in the stock, a game of any size outlasts the count.
        game = ("--players", seats, "--rule", "decks=16", "--pace", 0, "--port", 0)
        host = party.start("Ann", *game, "--no-discovery")
        host.wait_for("host")
        for number in range(1, seats):
            party.start(f"P{number}", "--port", 0, "--connect", host.address).wait_for("listening")
        first, before_s = _reading(party.peers, seats + 20)
        last, after_s = _reading(party.peers, first["seq"] + moves)
        check(len(host.seen("host")) == 1, f"the host changed\n{host.describe()}")
        made = last["seq"] - first["seq"]
        used_s = [(after - before) / made for before, after in zip(before_s, after_s, strict=True)]
        return Work(used_s[0], mean(used_s[1:]), (last["at"] - first["at"]) / made)


def _reading(peers: list[Peer], seq: int) -> tuple[dict, list[float]]:
    """The host's latest move once it is that far, and each peer's CPU time."""
    host = peers[0]
    host.wait_for("start", patience_s=_PATIENCE_S)
    wait_for_moves(host, seq)
    move = latest(host, "move")
    return move, [sum(psutil.Process(peer.process.pid).cpu_times()[:2]) for peer in peers]


def main() -> None:
    quick = options(__doc__).parse_args().quick
    print_table(
        ("Machines", "All listening", "All dealt to", "Game over", "Changes of host"),
        [crowd_row(machines) for machines in CROWDS if machines <= 12 or not quick],
    )
    works = {seats: work(seats, 100 if quick else 400) for seats in SEATS[: 2 if quick else None]}
    rows = []
    for seats, each in works.items():
        growth = each.host_s / works[SEATS[0]].host_s
        rows.append(
            (
                seats,
                duration(each.host_s),
                duration(each.guest_s),
                duration(each.wall_s),
                f"{growth:.1f}×",
            )
        )
    print_table(("Seats", "Host's CPU", "A guest's CPU", "Elapsed", "Host's growth"), rows)


if __name__ == "__main__":
    main()

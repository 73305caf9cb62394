"""What a move costs a laptop that serves phones, and the largest table there can be. Needs Linux.

The phones are pages with no browser. Each laptop is a `p2pcards bot --web`, started under macOS's
limit of 256 open files. The first of them hosts.
"""

from statistics import median
from time import perf_counter

import psutil

from benchmarks.client import cpu_s, peak_mb
from benchmarks.rig.phones import play_in_step, seat_phones
from benchmarks.rig.report import check, duration, options, print_table, progress
from benchmarks.rig.tables import new_party
from p2pcards import read_record
from p2pcards_protocol.limits import MAX_SEATS
from tests.web.pages import serve
from tests.whole.peers import Peer, with_ulimit

PHONES_EACH = 12
LAPTOPS = ("Ann", "Bo", "Cy")
_STAYING = ("--games", 2)
"""So that a laptop is still there to be measured once its first game is over."""
_WARM_UP_MOVES = 30
_PATIENCE_S = 180


def cost_row(phones: int, games: int, moves: int) -> tuple[object, ...]:
    progress(f"a laptop with {phones} phones")
    costs_s, peaks_mb = zip(*(_cost_of_a_move(phones, moves) for _ in range(games)), strict=True)
    spread = map(duration, (median(costs_s), min(costs_s), max(costs_s)))
    return phones, games, *spread, f"{max(peaks_mb):.0f} MB"


def _cost_of_a_move(phones: int, moves: int) -> tuple[float, float]:
    """Measure one laptop, at a game of Burn for 13. Built-in bots take the seats of no phone."""
    with new_party() as party:
        game = ("--players", PHONES_EACH + 1, "--bots", PHONES_EACH - phones, "--pace", 0)
        laptop, url = serve(party, *game)
        seated = seat_phones(url, phones)

        def reading(after_moves: int) -> tuple[int, float]:
            play_in_step(seated, lambda: seated[0].moves_shown >= after_moves)
            return seated[0].moves_shown, cpu_s(laptop.process.pid)

        first, before_s = reading(_WARM_UP_MOVES)
        last, after_s = reading(first + moves)
        return (after_s - before_s) / (last - first), peak_mb(laptop.process.pid)


def full_house(*, is_quick: bool) -> tuple[tuple[object, ...], list[tuple[object, ...]]]:
    """Play a game of Burn, and return a row for the game and one for each laptop."""
    progress(f"{MAX_SEATS} seats")
    phones, most_moves = PHONES_EACH * len(LAPTOPS), 60 if is_quick else 5000
    with new_party() as party:
        party.program = with_ulimit("-Sn", 256)
        game = ("--players", MAX_SEATS, "--bots", MAX_SEATS - phones - len(LAPTOPS), "--pace", 0)
        host, _ = serve(party, *game, *_STAYING, "--max-moves", most_moves, name=LAPTOPS[0])
        for name in LAPTOPS[1:]:
            party.start(name, *_STAYING, "--web", "--port", 0, "--connect", host.address)
        urls = [laptop.wait_for("web")["url"] for laptop in party.peers]
        began, seated = perf_counter(), []
        for url in urls:
            seated += seat_phones(url, PHONES_EACH, first=len(seated))
        dealt = max(one.wait_for("start", patience_s=_PATIENCE_S)["at"] for one in party.peers)
        before_s = [cpu_s(laptop.process.pid) for laptop in party.peers]
        play_in_step(seated, lambda: all(laptop.seen("result") for laptop in party.peers))
        for phone in seated:
            phone.wait_for_body("results")
        records = [read_record(laptop.record) for laptop in party.peers]
        moves = len(records[0].moves)
        check(len(records[0].players) == MAX_SEATS, "not every seat was dealt in")
        check(len({(each.deck, each.moves) for each in records}) == 1, "the records differ")
        check(is_quick or moves < most_moves, "the game was stopped before its end")
        check(not any(move.get("stand_in") for move in host.seen("move")), "a phone was lost")
        check(len(host.seen("host")) == 1, f"the host changed\n{host.describe()}")
        drops = sum(phone.reconnections for phone in seated)
        played_s = host.seen("result")[0]["at"] - dealt
        return (MAX_SEATS, phones, duration(dealt - began), moves, duration(played_s), drops), [
            _laptop_row(laptop, began_s, moves)
            for laptop, began_s in zip(party.peers, before_s, strict=True)
        ]


def _laptop_row(laptop: Peer, before_s: float, moves: int) -> tuple[object, ...]:
    pid = laptop.process.pid
    return (
        "Host" if laptop.name == laptop.host else "Guest",
        duration((cpu_s(pid) - before_s) / moves),
        psutil.Process(pid).num_fds(),
        f"{peak_mb(pid):.0f} MB",
    )


def main() -> None:
    quick = options(__doc__).parse_args().quick
    print_table(
        ("Phones", "Games", "CPU for a move", "Least", "Most", "Peak memory"),
        [cost_row(phones, *((1, 50) if quick else (9, 120))) for phones in (1, PHONES_EACH)],
    )
    game_row, laptop_rows = full_house(is_quick=quick)
    print_table(
        ("Seats", "Phones", "All dealt to", "Moves", "Game over", "Reconnections"), [game_row]
    )
    print_table(("Laptop", "CPU for a move", "Open files", "Peak memory"), laptop_rows)


if __name__ == "__main__":
    main()

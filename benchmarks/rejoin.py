"""Coming back into a long game after a crash, with the journal and without it.

Three bots really play the moves at the table. The baseline is the same game soon after its deal.
"""

from statistics import median

from benchmarks.rig.report import check, duration, options, print_table, progress
from benchmarks.rig.tables import endless_burn, moves_made, new_party, program, wait_for_moves
from p2pcards.games.game import Json
from tests.whole.peers import Party, Peer, until

NAMES = ["Ann", "Bo", "Cy"]
SHORT_GAME = 30
_MOVES_BETWEEN = 30


def come_back_s(party: Party, host: Peer, *, with_journal: bool) -> float:
    """Kill the newest guest, and time its command until the guest's next move is committed."""
    gone = party.peers[-1]
    gone.kill()
    (journal,) = gone.home.rglob("*.journal")
    if not with_journal:
        journal.unlink()
    back = party.restart(gone)
    back.wait_for("listening")
    seat, seq = NAMES.index(back.name), moves_made(host)

    def own_moves() -> list[Json]:
        # Only its newest events are looked at, to leave the processor to the peers.
        moves = (event for event in back.events[seq:] if event["event"] == "move")
        return [move for move in moves if move["seq"] > seq and move["player"] == seat]

    moved_at = until(own_moves, describe=back.describe)[0]["at"]
    check(back.moves[:seq] == host.moves[:seq], "it came back to other moves")
    check(not any(seats["stood_in"] for seats in host.seen("seats")), "a stand-in made the move")
    # Time for it to vote again, and for its journal to hold the whole game.
    wait_for_moves(back, seq + _MOVES_BETWEEN)
    return moved_at - back.started_at


def returns_s(moves: int, trials: int) -> dict[str, list[float]]:
    with new_party() as party:
        staller = (*program("staller", 0), "--port", 0)
        host = party.start(NAMES[0], *endless_burn(party, NAMES), *staller, "--stand-in", 600)
        host.wait_for("host")
        for name in NAMES[1:]:
            party.start(name, *staller)
        progress(f"playing {moves:,} moves")
        wait_for_moves(party.peers[-1], moves)
        return {
            journal: [come_back_s(party, host, with_journal=is_kept) for _ in range(trials)]
            for journal, is_kept in (("Kept", True), ("Lost", False))
        }


def main() -> None:
    moves, trials = (1000, 1) if options(__doc__).parse_args().quick else (10_000, 3)
    short_s, long_s = returns_s(SHORT_GAME, trials), returns_s(moves, trials)
    print_table(
        ("Journal", "Moves", "Median", "Worst", "Short game"),
        [
            (
                journal,
                f"{moves:,}",
                duration(median(times_s)),
                duration(max(times_s)),
                duration(median(short_s[journal])),
            )
            for journal, times_s in long_s.items()
        ],
    )


if __name__ == "__main__":
    main()

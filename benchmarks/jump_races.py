"""How often the quicker of a jump and a play wins, 5 ms apart on a lopsided link.

A host and a guest play Burn with huge hands. Whoever leads one card could jump in on it with the
other three, and the other player could burn it with four of a kind. Either empties the pile, so
every second move is a race, whoever won the last.
"""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import median

from benchmarks.fairness import LINKS
from benchmarks.rig.plot import Share
from benchmarks.rig.races import (
    GUEST,
    HOST,
    LAST_RACE,
    NAMES,
    SEATS,
    Plan,
    plan_races,
    play_bots,
    playing_on,
)
from benchmarks.rig.report import check, options, percentile, print_table, progress
from benchmarks.rig.tables import new_party
from p2pcards import Record, new_record, read_record
from p2pcards.games.moves import Move
from p2pcards.games.race_notes import jumps_in

GAP_MS = 5
LINK = "60 ms down, 5 up"
SECONDS = 160
REPEATS = 15
"""Of each seat's being the quicker, in one game. A race costs each at most one four of a kind."""
_POWERS = ("reset_card", "repeat_card", "under_card", "skip_card", "burn_card")
_RULES = dict.fromkeys(_POWERS, "none") | {
    "decks": 6,
    "jump_in": True,
    "burn_across_plays": True,
    "voluntary_pickup": True,
}


@dataclass(frozen=True)
class JumpRace:
    real_s: tuple[float, float]
    """Each seat's reaction, as its bot measured it."""
    jumper: int
    winner: int
    jump_ms: float | None
    """The time in the record, if the jump won."""

    @property
    def quicker(self) -> int:
        return min(SEATS, key=self.real_s.__getitem__)


@cache
def dealt_out() -> Record:
    """Play a game until each seat holds half of the stock, by picking up the other's cards."""
    record = new_record("burn", list(NAMES), _RULES, seed=0)
    game, moves = record.start(), []

    def make(seat: int, do: str, cards: Sequence[str] = ()) -> None:
        moves.append(Move.from_json({"player": seat, "do": do, "cards": cards}))
        game.apply(moves[-1])

    def hand(seat: int) -> list[str]:
        return game.own_cards(seat)[0]

    def give(seat: int, card: str) -> None:
        make(seat, "play", [card])
        make(1 - seat, "pickup")

    for seat in SEATS:
        make(seat, "arrange", hand(seat)[:3])
    while game.state()["stock"]:
        give(HOST, hand(HOST)[0])
    make(HOST, "play", hand(HOST)[:1])
    make(GUEST, "play", ["AS"])
    make(HOST, "pickup")
    for card in [card for card in hand(GUEST) if card[0] in "234567"]:
        give(GUEST, card)
    return replace(record, lines=tuple(moves))


def race(plans: Sequence[Plan], seed: int) -> list[JumpRace]:
    first = len(dealt_out().moves) + 1
    by_seq = {first + 2 * number: plan for number, plan in enumerate([*plans, LAST_RACE])}
    with new_party() as party:
        table = playing_on(party, dealt_out(), 2 * len(by_seq))
        real_s, path = play_bots(party, table, by_seq, LINKS[LINK], seed)
        record = read_record(path)
    moves, jumps = record.moves, jumps_in(record)
    races = [
        JumpRace(real, moves[seq - 1].player, moves[seq].player, jumps.get(seq + 1))
        for seq, real in zip(by_seq, real_s, strict=True)
    ]
    are_noted = all((each.winner == each.jumper) == (each.jump_ms is not None) for each in races)
    check(are_noted, "the record should note each jump that won, and no other move")
    return races[:-1]


def won(races: Sequence[JumpRace]) -> Share:
    return Share(sum(each.winner == each.quicker for each in races), len(races))


def report(races: Sequence[JumpRace]) -> None:
    def split(*parts: Sequence[JumpRace]) -> str:
        return " · ".join(f"{won(part).wins}/{len(part)}" for part in parts)

    by_move = split(
        [each for each in races if each.quicker == each.jumper],
        [each for each in races if each.quicker != each.jumper],
    )
    by_seat = split(*([each for each in races if each.quicker == seat] for seat in SEATS))
    errors_ms = [abs(r.jump_ms - 1000 * r.real_s[r.jumper]) for r in races if r.jump_ms]
    error = f"{median(errors_ms):.2f} · {percentile(errors_ms, 0.99):.2f} ms" if errors_ms else "-"
    heads = ["Link", "Gap", "Races", "Quicker won", "Jump · play", "Host · guest"]
    print_table(
        [*heads, "Error of a jump's time, median · 99%"],
        [(LINK, f"{GAP_MS} ms", len(races), won(races), by_move, by_seat, error)],
    )


def main() -> None:
    seconds = 0 if options(__doc__).parse_args().quick else SECONDS
    rng, races, game_s = random.Random(GAP_MS), [], 0.0
    ends_at = time.monotonic() + seconds
    while not races or time.monotonic() + game_s < ends_at:
        began = time.monotonic()
        races += race(plan_races(REPEATS, rng, (GAP_MS,)), rng.getrandbits(32))
        game_s = time.monotonic() - began
        progress(f"{len(races)} races")
    report(races)


if __name__ == "__main__":
    main()

"""Reviews one player's game: their reactions, the patterns that went by, and their fouls."""

from collections.abc import Iterator
from statistics import median

import msgspec
from msgspec import Struct

from p2pcards.games.cards import card_texts
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.games.egyptian.patterns import Pattern, cards_making
from p2pcards.games.game import Json
from p2pcards.games.moves import STOP, TAP
from p2pcards.games.race_notes import races_in
from p2pcards.games.records import Record
from p2pcards.games.table_notes import stand_in_moves
from p2pcards.review.findings import Findings

_MOST_POINTS = 400


class Reactions(Struct, frozen=True):
    player: int
    taps: int
    median_ms: float
    best_ms: float


class Missed(Struct, frozen=True):
    """A pattern that the player could have tapped, and did not."""

    seq: int
    """That of the flip which made it."""
    pattern: Pattern
    cards: list[str]
    pile: int
    taken_by: int | None


class Foul(Struct, frozen=True):
    seq: int
    cards: int


class EgyptianFindings(Findings, frozen=True):
    """Its chart is the player's share of the cards that players hold."""

    reactions: list[Reactions]
    """Of each player who tapped in a race, the quickest first."""
    won: int
    lost: int
    """How many patterns the player tapped too late."""
    missed: list[Missed]
    fouls: list[Foul]

    def to_json(self) -> Json:
        keys = ("player", "reactions", "won", "lost", "missed", "fouls")
        return {key: msgspec.to_builtins(getattr(self, key)) for key in keys}


def review(record: Record, you: int) -> Iterator[EgyptianFindings]:
    game, by_a_bot, races = record.start(), stand_in_moves(record), dict(races_in(record))
    assert isinstance(game, Egyptian)
    won = lost = 0
    chart, missed, fouls = [(0, _share(game, you))], [], []
    is_away = False
    for seq, move in enumerate(record.moves, 1):
        if move.player == you and move.do != "collect":
            is_away = seq in by_a_bot
        pattern = game.pattern()
        if pattern and game.legal(you) and not is_away and move != STOP:
            if move.do == TAP and move.player == you:
                won += 1
            elif any(tap.player == you for tap in races.get(seq, ())):
                lost += 1
            else:
                cards = cards_making(pattern, card_texts(game.pile))
                taker = move.player if move.do == TAP else None
                missed.append(Missed(seq - 1, pattern, cards, _pile_size(game), taker))
        held = len(game.stacks[you])
        game.apply(move)
        last = game.last() or {}
        if move.player == you and not is_away and "foul" in last:
            fouls.append(Foul(seq, held - len(game.stacks[you])))
        if "took" in last or "buried" in last or game.over:
            chart.append((seq, _share(game, you)))
    chart = [*chart[: -1 : 1 + len(chart) // _MOST_POINTS], chart[-1]]
    yield EgyptianFindings(you, 1, chart, _reactions(record), won, lost, missed, fouls)


def _pile_size(game: Egyptian) -> int:
    return len(game.pile) + len(game.buried)


def _share(game: Egyptian, you: int) -> float:
    return round(len(game.stacks[you]) / max(1, sum(map(len, game.stacks))), 4)


def _reactions(record: Record) -> list[Reactions]:
    times: dict[int, list[float]] = {}
    for race in races_in(record):
        for tap in race.taps:
            if not tap.stand_in:
                times.setdefault(tap.player, []).append(tap.ms)
    found = (Reactions(player, len(ms), median(ms), min(ms)) for player, ms in times.items())
    return sorted(found, key=lambda reactions: reactions.median_ms)

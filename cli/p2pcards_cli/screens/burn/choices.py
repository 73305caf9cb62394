"""What a Burn player has picked so far. Each choice starts on the suggested move."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import groupby

from p2pcards.base.words import Words
from p2pcards.client.naming import RANKS, by_rank, rank_sign
from p2pcards.games.game import Json
from p2pcards_cli.screens.chrome import SPACE, Key

Suggest = Callable[[Sequence[Json]], Json]

_STEPS = {"left": -1, "right": 1}
_PICKUP = "pickup"


def rank_typed(key: str, key_before: str) -> str | None:
    """A ten is t, 1, 0 or 10."""
    if key == "0" and key_before == "1":
        return None
    rank = "T" if key in ("1", "0") else key.upper()
    return rank if len(rank) == 1 and rank in RANKS else None


class Choice(ABC):
    """`chosen`, `playable` and `cursor` are positions in `cards`."""

    cards: Sequence[str | None]
    chosen: list[int]
    playable: frozenset[int] | None = None
    cursor: int | None = None
    _key_before = ""

    def press(self, key: str) -> Words | None:
        """Returns a hint if the key could do nothing."""
        rank, again = rank_typed(key, self._key_before), self._key_before
        if key in _STEPS:
            self._step(_STEPS[key])
        hint = self._act(key, rank, again=rank is not None and rank == rank_typed(again, ""))
        self._key_before = key
        return hint

    @abstractmethod
    def _step(self, step: int) -> None: ...

    @abstractmethod
    def _act(self, key: str, rank: str | None, *, again: bool) -> Words | None: ...

    @abstractmethod
    def move(self) -> Json | None:
        """None while the choice is not a whole move."""

    @abstractmethod
    def keys(self) -> list[Key]: ...


class PlayChoice(Choice):
    """One of the legal plays, or the pile. No key leads to anything else."""

    def __init__(self, cards: list[str], legal: Sequence[Json], suggest: Suggest) -> None:
        self.cards = self._cards = cards
        self._suggest = suggest
        self._plays: dict[str, list[Json]] = {}
        for move in legal:
            self._plays.setdefault(_rank_of(move), []).append(move)
        self.playable = frozenset(at for at, card in enumerate(cards) if card[0] in self._plays)
        self._pick(suggest(legal))

    def _pick(self, move: Json) -> None:
        self._move = move
        self.chosen = _positions(move.get("cards", ()), self._cards)

    def _by_count(self, rank: str) -> list[Json]:
        """One play for each number of cards: that with the most suits, which may make a four."""
        alike = groupby(sorted(self._plays[rank], key=_count_of), _count_of)
        return [max(moves, key=lambda move: len({*move.get("cards", ())})) for _, moves in alike]

    def _as_many(self) -> list[Json]:
        plays = self._plays[_rank_of(self._move)]
        return [move for move in plays if _count_of(move) == _count_of(self._move)]

    def _step(self, step: int) -> None:
        ranks = list(self._plays)
        rank = ranks[(ranks.index(_rank_of(self._move)) + step) % len(ranks)]
        self._pick(self._suggest(self._plays[rank]))

    def _act(self, key: str, rank: str | None, *, again: bool) -> Words | None:
        counts = self._by_count(_rank_of(self._move))
        at = [_count_of(move) for move in counts].index(_count_of(self._move))
        if key in ("up", "down"):
            self._pick(counts[min(at + 1, len(counts) - 1) if key == "up" else max(at - 1, 0)])
        elif key == " ":
            alike = self._as_many()
            self._pick(alike[(alike.index(self._move) + 1) % len(alike)])
        elif again and rank == _rank_of(self._move):
            self._pick(counts[(at + 1) % len(counts)])
        elif rank in self._plays:
            self._pick(self._by_count(rank)[0])
        elif key == "x" and _PICKUP in self._plays:
            self._pick(self._plays[_PICKUP][0])
        elif key == "x":
            return Words("You have a card that fits, so you must play.")
        elif rank and any(card[0] == rank for card in self._cards):
            return Words("Your {rank} does not fit on this pile.", rank=rank_sign(rank))
        elif rank:
            return Words("You have no {rank} to play.", rank=rank_sign(rank))
        return None

    def move(self) -> Json:
        return self._move

    def keys(self) -> list[Key]:
        keys = [Key("←→", Words("choose"))] * (len(self._plays) > 1)
        keys += [Key("↑↓", Words("how many"))] * (len(self._by_count(_rank_of(self._move))) > 1)
        may_take = _PICKUP in self._plays and len(self._plays) > 1
        keys += [Key("x", Words("take the pile"))] * may_take
        return keys + [Key(SPACE, Words("suits"))] * (len(self._as_many()) > 1)


class BlindChoice(Choice):
    def __init__(self, legal: Sequence[Json]) -> None:
        self._legal = legal
        self.cards = [None] * len(legal)
        self.chosen = [0]

    def _step(self, step: int) -> None:
        self.chosen = [(self.chosen[0] + step) % len(self.cards)]

    def _act(self, key: str, rank: str | None, *, again: bool) -> None:
        if key in map(str, range(1, len(self.cards) + 1)):
            self.chosen = [int(key) - 1]

    def move(self) -> Json:
        return self._legal[self.chosen[0]]

    def keys(self) -> list[Key]:
        return [Key("←→", Words("choose"))] * (len(self.cards) > 1)


class LayChoice(Choice):
    """So many of the cards: to lay face up, or to give to the right hand."""

    cursor: int

    def __init__(self, dealt: list[str], suggested: Json) -> None:
        self._suggested = suggested
        self._dealt_at = sorted(range(len(dealt)), key=lambda at: by_rank(dealt[at]))
        self.cards = self._cards = [dealt[at] for at in self._dealt_at]
        if suggested["do"] == "split":
            self._best = [self._dealt_at.index(at) for at in suggested["right"]]
        else:
            self._best = _positions(suggested["cards"], self._cards)
        self.chosen = self._best.copy()
        self.needed = len(self._best)
        self.cursor = min(self.chosen)

    def _step(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.cards)

    def _act(self, key: str, rank: str | None, *, again: bool) -> Words | None:
        if rank:
            of_rank = [at for at, card in enumerate(self._cards) if card[0] == rank]
            if not of_rank:
                return Words("You have no {rank} to play.", rank=rank_sign(rank))
            self.cursor = next((at for at in of_rank if again and at > self.cursor), of_rank[0])
        raised = self.cursor in self.chosen
        if rank or key in (" ", "down" if raised else "up"):
            (self.chosen.remove if raised else self.chosen.append)(self.cursor)
        return None

    def complete(self) -> None:
        """Make the count right, keeping the player's latest picks."""
        spare = [at for at in self._best if at not in self.chosen]
        self.chosen = (spare + self.chosen)[-self.needed :]

    def move(self) -> Json | None:
        if len(self.chosen) != self.needed:
            return None
        if self._suggested["do"] == "split":
            return self._suggested | {"right": sorted(self._dealt_at[at] for at in self.chosen)}
        return self._suggested | {"cards": [self._cards[at] for at in sorted(self.chosen)]}

    def keys(self) -> list[Key]:
        return [Key("←→", Words("move")), Key(SPACE, Words("raise or lower"))]


def _rank_of(move: Json) -> str:
    return str(move["cards"][0][0]) if move["do"] == "play" else _PICKUP


def _count_of(move: Json) -> int:
    return len(move.get("cards", ()))


def _positions(wanted: Sequence[str], cards: Sequence[str]) -> list[int]:
    found: list[int] = []
    for card in wanted:
        found.append(next(at for at, own in enumerate(cards) if own == card and at not in found))
    return found

"""What a Burn player has picked so far, by steps or by pointing, from the suggested move on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from p2pcards.base.words import Words
from p2pcards.client.interaction.actions import Action
from p2pcards.client.naming import RANKS, by_rank, rank_sign
from p2pcards.games.game import Json

Suggest = Callable[[Sequence[Json]], Json]

_PICKUP = "pickup"


class Selection(ABC):
    """`chosen`, `playable` and `cursor` are positions in `cards`."""

    cards: Sequence[str | None]
    chosen: list[int]
    playable: frozenset[int] | None = None
    cursor: int | None = None
    _last_step = ("", "")

    @abstractmethod
    def move(self) -> Json | None:
        """None while the selection is not a whole move."""

    def actions(self) -> Iterator[Action]:
        """The steps from here, and "point" for each card, with its position as the target."""
        yield from self._steps()
        yield from map(self._pointing, range(len(self.cards)))

    @abstractmethod
    def _steps(self) -> Iterator[Action]: ...

    @abstractmethod
    def _point(self, at: int) -> Words | None: ...

    def _step(
        self, name: str, label: Words, take: Callable[[], Words | None], target: str = ""
    ) -> Action:
        def perform(_: str) -> Words | None:
            hint, self._last_step = take(), (name, target)
            return hint

        return Action(name, label, perform, target)

    def _pointing(self, at: int) -> Action:
        return self._step("point", Words("choose"), lambda: self._point(at), str(at))

    def _sideways(self, label: Words, shift: Callable[[int], None]) -> Iterator[Action]:
        yield self._step("previous", label, lambda: shift(-1))
        yield self._step("next", label, lambda: shift(1))

    def _ranks(self, choose: Callable[[str, bool], Words | None]) -> Iterator[Action]:
        """`choose` is told the rank, and whether the step before named it too."""

        def naming(rank: str) -> Action:
            again = self._last_step == ("rank", rank)
            return self._step("rank", Words("choose"), lambda: choose(rank, again), rank)

        return map(naming, RANKS)


class PlaySelection(Selection):
    """One of the legal plays, or the pile. No step leads to anything else."""

    def __init__(self, cards: list[str], legal: Sequence[Json], suggest: Suggest) -> None:
        self.cards = self._cards = cards
        self._suggest = suggest
        self._plays: dict[str, list[Json]] = {}
        for move in legal:
            self._plays.setdefault(_rank_of(move), []).append(move)
        self.playable = frozenset(at for at, card in enumerate(cards) if card[0] in self._plays)
        self._pick(suggest(legal))

    def move(self) -> Json:
        return self._move

    def _steps(self) -> Iterator[Action]:
        counts, alike = self._by_count(_rank_of(self._move)), self._as_many()
        if len(self._plays) > 1:
            yield from self._sideways(Words("choose"), self._shift)
        if len(counts) > 1:
            at = self._place_among(counts)
            more, fewer = counts[min(at + 1, len(counts) - 1)], counts[max(at - 1, 0)]
            yield self._step("more", Words("how many"), lambda: self._pick(more))
            yield self._step("fewer", Words("how many"), lambda: self._pick(fewer))
        if list(self._plays) != [_PICKUP]:
            yield self._taking_the_pile()
        if len(alike) > 1:
            other = alike[(alike.index(self._move) + 1) % len(alike)]
            yield self._step("suits", Words("suits"), lambda: self._pick(other))
        yield from self._ranks(self._choose_rank)

    def _taking_the_pile(self) -> Action:
        step = self._step(
            "take_pile", Words("take the pile"), lambda: self._pick(self._plays[_PICKUP][0])
        )
        if _PICKUP in self._plays:
            return step
        return replace(step, refusal=Words("You have a card that fits, so you must play."))

    def _pick(self, move: Json) -> None:
        self._move = move
        self.chosen = _positions(move.get("cards", ()), self._cards)

    def _by_count(self, rank: str) -> list[Json]:
        """One play for each number of cards: that with the most suits, which may make a four."""
        alike = groupby(sorted(self._plays[rank], key=_count_of), _count_of)
        return [max(moves, key=lambda move: len({*move.get("cards", ())})) for _, moves in alike]

    def _place_among(self, counts: list[Json]) -> int:
        return [_count_of(move) for move in counts].index(_count_of(self._move))

    def _as_many(self) -> list[Json]:
        plays = self._plays[_rank_of(self._move)]
        return [move for move in plays if _count_of(move) == _count_of(self._move)]

    def _shift(self, step: int) -> None:
        ranks = list(self._plays)
        rank = ranks[(ranks.index(_rank_of(self._move)) + step) % len(ranks)]
        self._pick(self._suggest(self._plays[rank]))

    def _choose_rank(self, rank: str, again: bool) -> Words | None:
        if rank not in self._plays:
            if any(card[0] == rank for card in self._cards):
                return Words("Your {rank} does not fit on this pile.", rank=rank_sign(rank))
            return Words("You have no {rank} to play.", rank=rank_sign(rank))
        counts = self._by_count(rank)
        self._pick(counts[(self._place_among(counts) + 1) % len(counts) if again else 0])
        return None

    def _point(self, at: int) -> Words | None:
        """Raise or lower the card. If that makes no legal play, start afresh from it."""
        card = self._cards[at]
        if card[0] not in self._plays:
            return self._choose_rank(card[0], again=False)
        plays, wanted = self._plays[card[0]], sorted({at} ^ {*self.chosen})
        cards = sorted(self._cards[position] for position in wanted)
        if exact := next((move for move in plays if sorted(move["cards"]) == cards), None):
            self._move, self.chosen = exact, wanted
        elif at not in self.chosen:
            with_card = [move for move in plays if card in move["cards"]]
            self._pick(min(with_card or plays, key=_count_of))
            # Of twin cards from several decks, the one that was pointed at is raised.
            if with_card and at not in self.chosen:
                self.chosen[self._move["cards"].index(card)] = at
        return None


class BlindSelection(Selection):
    """One of the face-down cards."""

    def __init__(self, legal: Sequence[Json]) -> None:
        self._legal = legal
        self.cards = [None] * len(legal)
        self.chosen = [0]

    def move(self) -> Json:
        return self._legal[self.chosen[0]]

    def _steps(self) -> Iterator[Action]:
        if len(self.cards) > 1:
            yield from self._sideways(Words("choose"), self._shift)

    def _shift(self, step: int) -> None:
        self._point((self.chosen[0] + step) % len(self.cards))

    def _point(self, at: int) -> None:
        self.chosen = [at]


class LaySelection(Selection):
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

    def move(self) -> Json | None:
        if len(self.chosen) != self.needed:
            return None
        if self._suggested["do"] == "split":
            return self._suggested | {"right": sorted(self._dealt_at[at] for at in self.chosen)}
        return self._suggested | {"cards": [self._cards[at] for at in sorted(self.chosen)]}

    def complete(self) -> Words:
        """Make the count right, keeping the player's latest picks. Returns what to tell them."""
        spare = [at for at in self._best if at not in self.chosen]
        self.chosen = (spare + self.chosen)[-self.needed :]
        return Words("It must be {count} cards. Enter accepts these.", count=self.needed)

    def _steps(self) -> Iterator[Action]:
        yield from self._sideways(Words("move"), self._shift)
        name = "lower" if self.cursor in self.chosen else "raise"
        yield self._step(name, Words("raise or lower"), lambda: self._point(self.cursor))
        yield from self._ranks(self._choose_rank)

    def _shift(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.cards)

    def _choose_rank(self, rank: str, again: bool) -> Words | None:
        of_rank = [at for at, card in enumerate(self._cards) if card[0] == rank]
        if not of_rank:
            return Words("You have no {rank} to play.", rank=rank_sign(rank))
        self._point(next((at for at in of_rank if again and at > self.cursor), of_rank[0]))
        return None

    def _point(self, at: int) -> None:
        self.cursor = at
        (self.chosen.remove if at in self.chosen else self.chosen.append)(at)


def _rank_of(move: Json) -> str:
    return str(move["cards"][0][0]) if move["do"] == "play" else _PICKUP


def _count_of(move: Json) -> int:
    return len(move.get("cards", ()))


def _positions(wanted: Sequence[str], cards: Sequence[str]) -> list[int]:
    found: list[int] = []
    for card in wanted:
        found.append(next(at for at, own in enumerate(cards) if own == card and at not in found))
    return found

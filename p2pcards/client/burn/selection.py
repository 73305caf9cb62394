"""What a Burn player has picked so far, by steps or by pointing, from the suggested move on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from p2pcards.base.words import Text, Words
from p2pcards.client.interaction.scene import SPACE, Action
from p2pcards.client.naming import RANKS, by_rank, rank_sign
from p2pcards.games.game import Json

Suggest = Callable[[Sequence[Json]], Json]

_PICKUP = "pickup"
_RANK_KEYS = {rank: (rank.lower(),) for rank in RANKS} | {"T": ("t", "0"), "Q": ("Q",)}
"""A small q leaves the table."""


class Selection(ABC):
    """`chosen`, `playable` and `cursor` are positions in `cards`."""

    cards: Sequence[str | None]
    chosen: list[int]
    playable: frozenset[int] | None = None
    cursor: int | None = None
    _last_step = ("", "")

    @abstractmethod
    def move(self) -> Json | None:
        """Give the move that is picked, or None while the picks are not a whole move."""

    def complete(self) -> Words | None:
        """Make a whole move of the picks, for the player to see first. Return what to tell them."""
        return None

    def voluntary_pickup(self) -> Json | None:
        """Give the move that takes the pile, if that is allowed though a card fits."""
        return None

    def enter_does(self) -> Words | None:
        """Say what Enter does, if that is not to make a move that the player can see raised."""
        return None

    def actions(self) -> Iterator[Action]:
        """List the steps from here, and "point" for each card, with its position as the target."""
        yield from self._steps()
        yield from map(self._pointing, range(len(self.cards)))

    @abstractmethod
    def _steps(self) -> Iterator[Action]: ...

    @abstractmethod
    def _point(self, at: int) -> Words | None: ...

    def _step(
        self,
        name: str,
        label: Text,
        take: Callable[[], Words | None],
        keys: tuple[str, ...] = (),
        key_name: Text | None = None,
        target: str = "",
    ) -> Action:
        def do(_: str) -> Words | None:
            hint, self._last_step = take(), (name, target)
            return hint

        return Action(name, label, do, keys, target, key_name=key_name)

    def _pointing(self, at: int) -> Action:
        keys = () if self.cards[at] else (str(at + 1),)  # a face-down card goes by its number
        return self._step("point", "", lambda: self._point(at), keys, target=str(at))

    def _sideways(self, label: Words, shift: Callable[[int], None]) -> Iterator[Action]:
        yield self._step("previous", label, lambda: shift(-1), ("left",))
        yield self._step("next", label, lambda: shift(1), ("right",), "←→")

    def _ranks(self, choose: Callable[[str, bool], Words | None]) -> Iterator[Action]:
        """List a step for each rank. `choose` is told it, and whether the last step named it."""

        def naming(name: str, rank: str, keys: tuple[str, ...]) -> Action:
            again = self._last_step[1] == rank and self._last_step[0] != "point"
            return self._step(name, "", lambda: choose(rank, again), keys, target=rank)

        if self._last_step[0] == "one":  # the 1 of a typed 10 has named the rank already
            yield self._step("zero", "", lambda: None, ("0",), target="T")
        yield naming("one", "T", ("1",))
        yield from (naming("rank", rank, keys) for rank, keys in _RANK_KEYS.items())


class PlaySelection(Selection):
    """One of the legal plays, or the pile. Asking for what cannot be played lowers every card."""

    def __init__(self, cards: list[str], legal: Sequence[Json], suggest: Suggest) -> None:
        self.cards = self._cards = cards
        self._suggest = suggest
        self._plays: dict[str, list[Json]] = {}
        for move in legal:
            self._plays.setdefault(_rank_of(move), []).append(move)
        self.playable = frozenset(at for at, card in enumerate(cards) if card[0] in self._plays)
        self._is_lowered = False
        """Nothing is picked. `_move` is then the last pick, from which the arrows go on."""
        self._suggested = suggest(legal)
        self._pick(self._suggested)

    def move(self) -> Json | None:
        return None if self._is_lowered else self._move

    def complete(self) -> None:
        self._pick(self._suggested)

    def enter_does(self) -> Words | None:
        return Words("suggest a move") if self._is_lowered else None

    def voluntary_pickup(self) -> Json | None:
        return self._plays[_PICKUP][0] if _PICKUP in self._plays and len(self._plays) > 1 else None

    def _steps(self) -> Iterator[Action]:
        counts, alike = self._by_count(_rank_of(self._move)), self._as_many()
        if len(self._plays) > 1 or self._is_lowered:
            yield from self._sideways(Words("choose"), self._shift)
        if len(counts) > 1:
            at, label = self._place_among(counts), Words("how many")
            more, fewer = counts[min(at + 1, len(counts) - 1)], counts[max(at - 1, 0)]
            yield self._step("more", label, lambda: self._pick(more), ("up",), "↑↓")
            yield self._step("fewer", label, lambda: self._pick(fewer), ("down",))
        key_name = "x" if self.voluntary_pickup() else None
        yield self._step("choose_pile", Words("take the pile"), self._choose_pile, ("x",), key_name)
        if len(alike) > 1:
            other = alike[(alike.index(self._move) + 1) % len(alike)]
            yield self._step("suits", Words("suits"), lambda: self._pick(other), (" ",), SPACE)
        yield from self._ranks(self._choose_rank)

    def _choose_pile(self) -> Words | None:
        if _PICKUP not in self._plays:
            return self._lower(Words("You have a card that fits, so you must play."))
        self._pick(self._plays[_PICKUP][0])
        return None

    def _pick(self, move: Json) -> None:
        self._move, self._is_lowered = move, False
        self.chosen = _positions(move.get("cards", ()), self._cards)

    def _lower(self, why: Words | None = None) -> Words | None:
        """Lower every card, so that an Enter that is on its way plays none that was not chosen."""
        self.chosen, self._is_lowered = [], True
        return why

    def _by_count(self, rank: str) -> list[Json]:
        """Give one play for each number of cards: that with the most suits, to make a four."""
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
            sign = rank_sign(rank)
            if any(card[0] == rank for card in self._cards):
                return self._lower(Words("Your {rank} does not fit on this pile.", rank=sign))
            return self._lower(Words("You have no {rank} to play.", rank=sign))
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
            self._pick(exact)
            self.chosen = wanted
        elif at in self.chosen:
            self._lower()
        else:
            with_card = [move for move in plays if card in move["cards"]]
            self._pick(min(with_card or plays, key=_count_of))
            # Of twin cards from several decks, the one that was pointed at is raised.
            if with_card and at not in self.chosen:
                self.chosen[self._move["cards"].index(card)] = at
        return None


class BlindSelection(Selection):
    """One of the face-down cards."""

    def __init__(self, legal: Sequence[Json], *, has_hints: bool = True) -> None:
        self._legal = legal
        self.cards = [None] * len(legal)
        self.chosen = [0] if has_hints else []

    def move(self) -> Json:
        return self._legal[self.chosen[0] if self.chosen else 0]

    def _steps(self) -> Iterator[Action]:
        if len(self.cards) > 1:
            yield from self._sideways(Words("choose"), self._shift)

    def _shift(self, step: int) -> None:
        self._point((self.chosen[0] + step) % len(self.cards) if self.chosen else 0)

    def _point(self, at: int) -> None:
        self.chosen = [at]


class LaySelection(Selection):
    """So many of the cards: to lay face up, or to give to the right hand."""

    cursor: int

    def __init__(self, dealt: list[str], suggested: Json, *, has_hints: bool = True) -> None:
        self._has_hints = has_hints
        self._suggested = suggested
        self._dealt_at = sorted(range(len(dealt)), key=lambda at: by_rank(dealt[at]))
        self.cards = self._cards = [dealt[at] for at in self._dealt_at]
        if suggested["do"] == "split":
            self._best = [self._dealt_at.index(at) for at in suggested["right"]]
        else:
            self._best = _positions(suggested["cards"], self._cards)
        self.chosen = self._best.copy() if has_hints else []
        self.needed = len(self._best)
        self.cursor = min(self.chosen, default=0)
        self._is_in_doubt = False
        """The player has just asked for a card that they lack, so may not mean these."""

    def move(self) -> Json | None:
        if len(self.chosen) != self.needed or self._is_in_doubt:
            return None
        if self._suggested["do"] == "split":
            return self._suggested | {"right": sorted(self._dealt_at[at] for at in self.chosen)}
        return self._suggested | {"cards": [self._cards[at] for at in sorted(self.chosen)]}

    def enter_does(self) -> Words:
        if self.move():
            return Words("accept")
        if self._has_hints:
            return Words("make up the number")
        return Words("raise {count} cards first", count=self.needed)

    def complete(self) -> Words:
        """Make the count right, keeping the player's latest picks. With no hints, only ask."""
        self._is_in_doubt = False
        if not self._has_hints:
            return Words("Raise {count} cards, and then accept them.", count=self.needed)
        spare = [at for at in self._best if at not in self.chosen]
        self.chosen = (spare + self.chosen)[-self.needed :]
        return Words("It must be {count} cards. Enter accepts these.", count=self.needed)

    def _steps(self) -> Iterator[Action]:
        yield from self._sideways(Words("move"), self._shift)
        name, arrow = ("lower", "down") if self.cursor in self.chosen else ("raise", "up")
        label = Words("raise or lower")
        yield self._step(name, label, lambda: self._point(self.cursor), (" ", arrow), SPACE)
        yield from self._ranks(self._choose_rank)

    def _shift(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.cards)

    def _choose_rank(self, rank: str, again: bool) -> Words | None:
        of_rank = [at for at, card in enumerate(self._cards) if card[0] == rank]
        if not of_rank:
            self._is_in_doubt = True
            return Words("You have no {rank} to play.", rank=rank_sign(rank))
        self._point(next((at for at in of_rank if again and at > self.cursor), of_rank[0]))
        return None

    def _point(self, at: int) -> None:
        self.cursor, self._is_in_doubt = at, False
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

"""A game's moves and views in words."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from p2pcards.base.words import Joined, Text, Words
from p2pcards.client.naming import RANKS, SUIT_SIGNS, Spelling, cards_counted, listed, sentences
from p2pcards.games.game import Json, Rules
from p2pcards.table.core.events import TurnShown
from p2pcards_protocol.log import Tap

_CARDS = frozenset(rank + suit for rank in RANKS for suit in SUIT_SIGNS)


class NamedCards(Struct, frozen=True):
    name: Text
    cards: Sequence[str]


class GameWords:
    """One game in words, for the player in seat `you` or for a watcher.

    As it stands it reads out any game's views and moves, key by key. A game overrides it to do
    better, and tells moves in the past tense, in which "You" and a name take the same verb.
    """

    def __init__(
        self, names: Sequence[str], rules: Rules, you: int | None, spelling: Spelling
    ) -> None:
        self.names = names
        self.rules = rules
        self.you = you
        self.cards = spelling

    def tell(self, last: Json, view: Json, before: Json | None) -> Iterable[Words]:
        """Tell what a move did. `before` is the view that it was made in, if that was shown."""
        yield Words("{who}: {what}.", who=self.subject(last["player"]), what=self.offer(last, view))

    def tell_missed(self, last: Json, later: Json, *, has_moved_since: bool) -> Iterable[Words]:
        """Tell what a move did, if only a `later` view was shown."""
        return self.tell(last, later, None)

    def routine(self, last: Json) -> bool:
        """Say whether the picture says it all, so that a screen need not tell the move."""
        return False

    def takes_pile(self, last: Json) -> bool:
        """Say whether a screen may show this move where the pile lay."""
        return False

    def situation(self, view: Json) -> Words:
        """Say who must do what now."""
        due = view["turn"]
        if due is None:
            return Words("Waiting for the next move.")
        if due == self.you:
            return Words("Your turn")
        return Words("{who} is to move.", who=self.names[due])

    def practice_call(self, view: Json) -> Words:
        """Point out that a tap would take the pile."""
        return Words("Tap now!")

    @property
    def has_jumps(self) -> bool:
        """Say whether these rules let a player jump in. Most turns are then races."""
        return False

    def jump_call(self, turn: TurnShown) -> Words | None:
        """Tell the player that they can jump in, if they can."""
        return None

    def survey(self, view: Json) -> Iterable[Words]:
        """Tell the whole table."""
        for key, value in view.items():
            if key not in ("turn", "over", "places"):
                yield Words("{name}: {value}", name=key, value=self._read_out(value))

    def hidden_cards(self, state: Json) -> Iterable[NamedCards]:
        """List every card that a watcher cannot see, by where it lies, given a whole state."""
        return ()

    def choices(self, turn: TurnShown) -> Iterable[Words]:
        """Tell what you choose from now."""
        yield from self.survey(turn.view)
        for number, move in enumerate(turn.legal, 1):
            yield Words("{number}. {move}", number=number, move=self.offer(move, turn.view))

    def suggestion(self, view: Json, legal: Sequence[Json]) -> Json | None:
        """Choose the move to offer first. When to tap is the player's own job."""
        return next((move for move in legal if move["do"] != "tap"), None)

    def forced_move(self, turn: TurnShown) -> Json | None:
        """Give the move of a player who is due, if they have no choice. A tap is no such move."""
        moves = [move for move in turn.legal if move["do"] != "tap"]
        return moves[0] if turn.due and len(moves) == 1 else None

    def offer(self, move: Json, view: Json) -> Words:
        """Name a move, in words that can follow "Enter: "."""
        rest = {key: value for key, value in move.items() if key not in ("player", "do", "cards")}
        parts = [move["do"], move.get("cards"), rest]
        return Joined(" ", map(self._read_out, filter(None, parts)))

    def effect(self, move: Json, view: Json, *, even_if_plain: bool = False) -> Words | None:
        """Say what would come of a legal move, if it does more than pass the turn on."""
        return None

    def enter_would(self, move: Json, view: Json) -> Words:
        """Put the offer and its effect in one line."""
        offer = Words("Enter: {move}.", move=self.offer(move, view))
        return sentences(offer, self.effect(move, view))

    def read(self, text: str, turn: TurnShown) -> Json | None:
        """Read the move that you typed, legal or not. Return None if it is no move."""
        return {str(number): move for number, move in enumerate(turn.legal, 1)}.get(text)

    def subject(self, player: int) -> Text:
        return Words("You") if player == self.you else self.names[player]

    def whom(self, player: int) -> Text:
        return Words("you") if player == self.you else self.names[player]

    def tapper(self, tap: Tap, naming: Callable[[int], Text] | None = None) -> Text:
        """Name who tapped, by default as a subject, and mark a stand-in's tap or a late one."""
        name = (naming or self.subject)(tap.player)
        if tap.stand_in:
            name = Words("bot for {name}", name=self.names[tap.player])
        return Words("{name} (late)", name=name) if tap.late else name

    def cards_or_none(self, cards: Sequence[str]) -> Words:
        return self.cards(cards) if cards else Words("none")

    def _read_out(self, value: object) -> Text:
        match value:
            case str() if value in _CARDS:
                return self.cards([value])
            case None:
                return "?"
            case []:
                return Words("none")
            case [*hidden] if all(part is None for part in hidden):
                return cards_counted(len(hidden))
            case [*cards] if all(isinstance(card, str) and card in _CARDS for card in cards):
                return self.cards(map(str, cards))
            case [*parts]:
                return Joined("", ["[", listed(map(self._read_out, parts)), "]"])
            case dict():
                pairs = (Joined(" ", [key, self._read_out(part)]) for key, part in value.items())
                return Joined("", ["(", listed(pairs), ")"])
        return str(value)

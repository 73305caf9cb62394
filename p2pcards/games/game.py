"""What a table, a bot or a record needs from any game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, ClassVar, Self

from p2pcards.base.words import Words, quoted
from p2pcards.games.cards import check_deck
from p2pcards.games.moves import IllegalMove, Move, MoveKinds
from p2pcards.games.settings import DECKS, Setting, Value, with_decks, with_defaults
from p2pcards.games.settings import Rules as Rules
from p2pcards.games.shapes import is_plain_view

Json = dict[str, Any]


class Game(ABC):
    """One game in progress. `apply` changes it in place; `copy` it to look ahead.

    A game names its own kinds of move, but three mean the same in all: a `tap` is judged in
    a race, the table makes a `collect` for a player, and `stop` ends the game where it stands.
    """

    __slots__ = ("over", "overtook", "places", "players", "rules")

    name: ClassVar[str]
    move_kinds: ClassVar[MoveKinds]
    """Every `do` but `stop`, with the field of Move that it carries."""
    settings: ClassVar[tuple[Setting, ...]] = (DECKS,)
    presets: ClassVar[Mapping[str, Rules]] = {}
    """The relatives that people know by name, each as the settings that it changes."""
    chosen_together: ClassVar[tuple[str, ...]] = ()
    """Settings that make sense only as a whole, so that two sides' choices are never mixed."""
    realtime: ClassVar[bool] = False
    """Whether every card is raced for, so that the table must pace the cards and judge taps."""
    secret_races: ClassVar[bool] = False
    """Whether hidden cards decide who can enter a race.

    Then every seat must be asked alike, and only its maker may learn of a move that lost.
    """

    players: int
    rules: Rules
    over: bool
    places: list[int | None]
    overtook: bool
    """Whether the last move made stale what other players were about to do."""

    @abstractmethod
    def __init__(self, players: int, rules: Mapping[str, object], deck: Sequence[int]) -> None:
        """Deal `deck`, top card first. Raises BadRules or BadDeck."""
        self._begin(players, self.settle_rules(players, rules))
        check_deck(deck, self.rules["decks"])

    def _begin(self, players: int, rules: Rules) -> None:
        self.players = players
        self.rules = rules
        self.over = False
        self.overtook = True  # as every move does, where players only take turns
        self.places = [None] * players

    @classmethod
    def settle_rules(cls, players: int, chosen: Mapping[str, object]) -> Rules:
        """Check the settings chosen, and add the defaults of the rest. Raises BadRules."""
        return with_decks(with_defaults(cls.settings, players, chosen), players, needed=1)

    @classmethod
    def with_rule(cls, chosen: Rules, key: str, value: Value) -> Rules:
        """Add one choice to a lobby's. Any setting that would contradict it gives way."""
        return chosen | {key: value}

    @classmethod
    def merged_rules(cls, ours: Rules, theirs: Rules) -> Rules:
        """Join the choices of two lobbies that meet. Ours beat theirs."""
        dropped = cls.chosen_together if ours.keys() & cls.chosen_together else ()
        rules = {key: value for key, value in theirs.items() if key not in dropped}
        for key, value in ours.items():
            rules = cls.with_rule(rules, key, value)
        return rules | ours

    @classmethod
    def has_races(cls, rules: Rules) -> bool:
        """Tell whether any turn can be `contested` under these settled rules."""
        return cls.realtime

    @classmethod
    @abstractmethod
    def from_state(cls, rules: Rules, state: Json) -> Self:
        """Rebuild a game from its `state()`, with no last move. Call it on a game of that kind."""
        raise TypeError(
            "A state does not say which game it is. Write game.from_state(game.rules, state)."
        )

    @classmethod
    def is_view(cls, players: int, rules: Rules, view: object, last: object) -> bool:
        """Check that a view and a last move from another machine are safe to draw and play from."""
        return is_plain_view(players, view, last, cls.move_kinds)

    @abstractmethod
    def waiting_for(self) -> Sequence[int]:
        """List the players without whose move the game cannot go on."""

    @abstractmethod
    def legal(self, player: int) -> Sequence[Move]:
        """List what the player may do: never `collect` or `stop`, and a tap last."""

    @abstractmethod
    def apply(self, move: Move | Json) -> None:
        """Make the move, which may be a dict, or raise IllegalMove and change nothing."""

    def copy(self) -> Self:
        """Return a game that goes its own way from here."""
        return deepcopy(self)

    @abstractmethod
    def last(self) -> Json | None:
        """Return the last move, with any card that it turned and what it did. It is all public."""

    @abstractmethod
    def state(self) -> Json:
        """Return everything, hidden cards included."""

    @abstractmethod
    def public_view(self) -> Json:
        """Return the state as someone without a seat sees it, with `over`, `places` and `turn`.

        Its keys never change during a game, and nor do those of a player's view.
        """

    def own_cards(self, player: int) -> list[list[str]]:
        """Return what the player sees beyond the public view."""
        return []

    @classmethod
    def with_own_cards(cls, public: Json, player: int, own: list[list[str]]) -> Json:
        """Put a player's view together. `public` is left as it is."""
        return public | {"own": own} if own else public

    def view(self, player: int | None) -> Json:
        """Return the state with None for each card that the player may not see."""
        public = self.public_view()
        if player is None:
            return public
        return self.with_own_cards(public, player, self.own_cards(player))

    def turns_up(self, move: Move) -> bool:
        """Tell whether a legal move may show anyone a card that lies face down."""
        return True

    def contested(self) -> bool:
        """Tell whether every move now is in a race. The answer rests on public facts alone."""
        return False

    def scores(self) -> list[int]:
        """Tell how each player stands, counted in cards. The lowest is nearest to winning."""
        return [0] * self.players

    def table_move(self) -> Move | None:
        """Return the move that the table makes for a player after a pause, if one is due."""
        return None

    def _check_in_play(self, move: Move) -> int:
        """Return the move's player, who must still be in a game that is going on."""
        player = move.player
        if self.over:
            raise IllegalMove(Words("The game is over."))
        if player is None or not 0 <= player < self.players:
            raise IllegalMove(
                Words(
                    "There is no player {player}: they are numbered 0 to {last}.",
                    player=quoted(player),
                    last=self.players - 1,
                )
            )
        if self.places[player] is not None:
            raise IllegalMove(Words("You have no more part in this game."))
        return player

    def _end(self, scores: Sequence[int], best_place: int) -> None:
        """Give those still in the places from `best_place` on, lowest score first."""
        still_in = [player for player, place in enumerate(self.places) if place is None]
        for player in still_in:
            ahead = sum(scores[other] < scores[player] for other in still_in)
            self.places[player] = best_place + ahead
        self.over = True

"""Presents Egyptian World: its table as plain data, and its two moves."""

from collections.abc import Iterator

from msgspec import Struct

from p2pcards.base.words import Text, Words
from p2pcards.client.egyptian.patterns import any_of, patterns_under
from p2pcards.client.game.presenter import (
    NOT_YOUR_TURN,
    GamePresenter,
    MakeMove,
    Motion,
    tap_action,
)
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.interaction.scene import ENTER, SPACE, Action, KeyHelp
from p2pcards.client.naming import place_named
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown


class PlayerStack(Struct, frozen=True):
    name: Text
    due: bool
    count: int
    place: Words | None
    state: Words | None
    """Whether they may tap, when that is not as usual."""


class PatternShown(Struct, frozen=True):
    name: Words
    example: str


class TakenPile(Struct, frozen=True):
    told: Words
    was_raced: bool
    """The body's `race` was for this pile."""


class EgyptianTable(Struct, frozen=True):
    stacks: list[PlayerStack]
    focus: int
    """The player to keep in view at a large table."""
    top: list[str | None]
    """The last three cards, the top one last, with None for each that the pile lacks."""
    shows_first: bool
    """Whether the pile's first card matters, under the rules in force."""
    first: str | None
    """That card, if it matters and has been turned."""
    patterns: list[PatternShown]
    """What may be tapped at this table."""
    pile: int
    """Buried cards included."""
    buried: int
    owed: int
    taken: TakenPile | None
    """Set while the pile is empty."""
    prompt: Words


class EgyptianPresenter(GamePresenter):
    key_help: tuple[KeyHelp, ...] = (
        KeyHelp(ENTER, Words("flip, on your turn")),
        KeyHelp(SPACE, Words("tap: a pattern, or on your turn to bury a card")),
    )
    is_quick = True

    def __init__(self, game: GameSoFar) -> None:
        super().__init__(game)
        if not game.words.rules["self_tap"]:
            self.key_help = (self.key_help[0], KeyHelp(SPACE, Words("tap a pattern")))

    def actions(self, turn: TurnShown, make: MakeMove) -> Iterator[Action]:
        if turn.seat is None or turn.view["places"][turn.seat]:
            return
        flip = self.game.words.suggestion(turn.view, turn.legal)
        tap = {"player": turn.seat, "do": "tap"}  # the table says what it comes to
        patterns = [each.one for each in patterns_under(self.game.words.rules)]
        what = any_of(patterns) if len(patterns) <= 2 else Words("a pattern")
        yield Action(
            "move",
            Words("flip"),
            lambda _: make(flip) if flip else NOT_YOUR_TURN,
            ("enter",),
            key_name=ENTER,
            timing="instant",
        )
        yield tap_action(Words("tap {pattern}", pattern=what), lambda _: make(tap))

    def describe(self, turn: TurnShown) -> EgyptianTable:
        game, view = self.game, turn.view
        top, rules = view["pile"][-3:], game.words.rules
        shows_first = bool(rules["top_bottom"])
        return EgyptianTable(
            stacks=[self._stack(view, player) for player in range(len(view["stacks"]))],
            focus=view["turn"] or view["collector"] or 0,
            top=[None] * (3 - len(top)) + top,
            shows_first=shows_first,
            first=view["pile"][0] if shows_first and top else None,
            patterns=[PatternShown(each.name, each.example) for each in patterns_under(rules)],
            pile=len(view["pile"]) + len(view["buried"]),
            buried=len(view["buried"]),
            owed=view["challenge"]["owed"] if view["challenge"] else 0,
            taken=None if top else self._taken(),
            prompt=game.situation(turn),
        )

    def motion(self, last: Json) -> Motion | None:
        if "took" in last:
            return Motion(last["player"], pile="taken", count=last["took"])
        return Motion(last["player"], [last["card"]], is_raced=True) if last.get("card") else None

    def _stack(self, view: Json, player: int) -> PlayerStack:
        count, place = len(view["stacks"][player]), view["places"][player]
        state = None
        if player in view["barred"]:
            state = Words("may not tap")
        elif not (count or place):
            state = Words("can tap in")
        name, due = self.game.seat_name(player), player == view["turn"]
        return PlayerStack(name, due, count, place_named(place) if place else None, state)

    def _taken(self) -> TakenPile | None:
        game = self.game
        if game.last_take is None:
            return None
        seq, told = game.last_take
        return TakenPile(told, game.race is not None and game.race.seq == seq)

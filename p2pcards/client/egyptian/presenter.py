"""Egyptian World's table as plain data, and its two moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2pcards.base.words import Text, Words
from p2pcards.client.egyptian.patterns import PatternWords, any_of, patterns_under
from p2pcards.client.game.presenter import GamePresenter
from p2pcards.client.interaction.actions import Action
from p2pcards.client.naming import place_named
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown


@dataclass(frozen=True, slots=True)
class PlayerStack:
    name: Text
    due: bool
    count: int
    place: Words | None
    state: Words | None
    """Whether they may tap, when that is not as usual."""


@dataclass(frozen=True, slots=True)
class TakenPile:
    told: Words
    taps: list[tuple[Text, float]]
    """Who raced for it and in how many milliseconds, quickest first."""


@dataclass(frozen=True, slots=True)
class EgyptianTable:
    stacks: list[PlayerStack]
    focus: int
    """The player to keep in view at a large table."""
    top: list[str | None]
    """The last three cards, the top one last, with None for each that the pile lacks."""
    shows_first: bool
    """Whether the pile's first card matters, under the rules in force."""
    first: str | None
    """That card, if it matters and has been turned."""
    patterns: list[PatternWords]
    """What may be tapped at this table."""
    pile: int
    """Buried cards included."""
    buried: int
    owed: int
    taken: TakenPile | None
    """Set while the pile is empty."""
    prompt: Words
    practice_call: Words | None
    verdict: Words | None


class EgyptianPresenter(GamePresenter):
    def actions(self, turn: TurnShown) -> Iterator[Action]:
        if turn.seat is None or turn.view["places"][turn.seat]:
            return
        flip = self.game.words.suggestion(turn.view, turn.legal)
        tap = {"player": turn.seat, "do": "tap"}  # the table says what it comes to
        patterns = [each.one for each in patterns_under(self.game.words.rules)]
        what = any_of(patterns) if len(patterns) <= 2 else Words("a pattern")
        yield Action("move", Words("flip"), lambda _: flip)
        yield Action("tap", Words("tap {pattern}", pattern=what), lambda _: tap)

    def describe(self, turn: TurnShown) -> EgyptianTable:
        game, view = self.game, turn.view
        top, rules = view["pile"][-3:], game.words.rules
        shows_first = bool(rules.get("top_bottom"))
        return EgyptianTable(
            stacks=[self._stack(view, player) for player in range(len(view["stacks"]))],
            focus=view["turn"] or view["collector"] or 0,
            top=[None] * (3 - len(top)) + top,
            shows_first=shows_first,
            first=view["pile"][0] if shows_first and top else None,
            patterns=patterns_under(rules),
            pile=len(view["pile"]) + len(view["buried"]),
            buried=len(view["buried"]),
            owed=view["challenge"]["owed"] if view["challenge"] else 0,
            taken=None if top else self._taken(),
            prompt=game.situation(turn),
            practice_call=game.practice_call(),
            verdict=game.verdict(game.race) if game.race else None,
        )

    def _stack(self, view: Json, player: int) -> PlayerStack:
        count, place = len(view["stacks"][player]), view["places"][player]
        state = None
        if player in view["barred"]:
            state = Words("may not tap")
        elif not (count or place):
            state = Words("may tap in")
        name, due = self.game.seat_name(player), player == view["turn"]
        return PlayerStack(name, due, count, place_named(place) if place else None, state)

    def _taken(self) -> TakenPile | None:
        game = self.game
        if game.last_take is None:
            return None
        seq, told = game.last_take
        taps = game.race.taps if game.race and game.race.seq == seq else ()
        names = (
            game.tapper(tap) if tap.stand_in else game.words.subject(tap.player) for tap in taps
        )
        return TakenPile(told, [(name, tap.ms) for name, tap in zip(names, taps, strict=True)])

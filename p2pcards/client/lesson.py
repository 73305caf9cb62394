"""A guided game against a bot: the real rules and presenter, with no table behind them."""

from collections.abc import Iterator

from msgspec.structs import replace

from p2pcards.base.words import Problem, Words
from p2pcards.bots.suggest import suggest
from p2pcards.client.catalog import coach_of
from p2pcards.client.game.coach import BOT, LEARNER, Tip
from p2pcards.client.game.reading import help_actions, history_action
from p2pcards.client.interaction.pages import menu_action
from p2pcards.client.interaction.scene import (
    ENTER,
    Action,
    Close,
    Input,
    Layer,
    Note,
    Outcome,
    Scene,
    Step,
    Told,
)
from p2pcards.client.local_game import LocalGame
from p2pcards.client.naming import sentences
from p2pcards.games.game import Json, Rules
from p2pcards.games.moves import TAP, IllegalMove, Move
from p2pcards.table.core.options import DEFAULTS
from p2pcards.table.player.tap_filter import TapFilter

_NAMES = ("Learner", "Bot")
_READING_S = 6.0
"""The bot waits so much longer after a new tip."""
_BOT_REACTION_S = 3.0
_MOST_MOVES = 150

_TYPED_HELP = Words("Commands: s tells the whole table; rules; q ends the lesson.")
_BY_TYPING = {"next": Words("To choose, type a rank."), "tap": Words("Type t and Enter!")}
_HOW_TO_TRY = {
    Input.KEYS: {
        "move": Words("Press Enter."),
        "next": Words("Try ← and →, then press Enter."),
        "tap": Words("Press Space!"),
    },
    Input.TOUCH: {"next": Words("Touch a card to choose it."), "tap": Words("Touch the pile!")},
    Input.LINES: _BY_TYPING,
    Input.SCRIPT: _BY_TYPING,
}


class Lesson(Layer):
    """Any legal move may be made. For one who types, nothing is timed: the bot awaits each line."""

    is_practice = True

    def __init__(
        self,
        name: str,
        way: Input,
        now: float,
        rules: Rules | None = None,
        *,
        farewell: Words | None = None,
    ) -> None:
        """Deal a lesson in these rules. A line-by-line player is told `farewell` when it closes."""
        coach = coach_of(name)
        if coach is None:
            raise Problem(Words("{game} has no lesson. Try: p2pcards rules {game}", game=name))
        self._way = way
        self._closing: list[Step] = [Close(), Told([farewell] if farewell else [])]
        self._coach = coach(rules)
        options = replace(DEFAULTS, practice=True)
        self._local = local = LocalGame(self._coach.deal(), _NAMES, LEARNER, way, options)
        self._engine, self._game, self._presenter = local.engine, local.game, local.presenter
        self._tip = self._coach.reminder
        self._bot_moves_at: float | None = None
        self._given: set[Tip] = set()
        self._taps = TapFilter()
        self._follow(now)

    # The scene

    def opening(self) -> list[Words]:
        return [_TYPED_HELP, self._game.rulebook.typing_help, self._told_tip()]

    def catch_up(self, now: float) -> float | None:
        if self._way.is_typed:
            return None
        if self._bot_moves_at is not None and now >= self._bot_moves_at:
            self._let_bot_move(now)
        return self._bot_moves_at

    def cover(self, below: Scene, now: float) -> Scene:
        call = self._game.practice_call()
        prompt = ([call] if call else self._presenter.prompt(self._turn)) * self._way.is_typed
        return Scene(
            title=self._game.rulebook.title,
            body=self._presenter.body(self._turn, self._way),
            actions=list(self._actions(now)),
            status=[Words("a lesson")],
            guide=self._guide(),
            notes=[Note("news", below.awaits_you)] if below.awaits_you else [],
            prompt=prompt,
            awaits_you=below.awaits_you,
        )

    def _guide(self) -> Words:
        return sentences(self._tip.words, _HOW_TO_TRY[self._way].get(self._tip.action or ""))

    def _told_tip(self) -> Words:
        return Words("Tip: {tip}", tip=self._guide())

    def _actions(self, now: float) -> Iterator[Action]:
        game, turn, way = self._game, self._turn, self._way

        def make(move: Json) -> Outcome:
            return self._play(move, now)

        if self._engine.over:
            label = Words("end the lesson")
            yield Action("finish", label, self._closing, ("enter",), key_name=ENTER, is_button=True)
        elif way.is_typed:
            if not turn.due:  # an empty line lets the bot have the pattern
                yield Action("wait", Words("play on"), lambda _: self._go_on([], now), ("enter",))
            yield from self._presenter.typed_actions(turn, make)
            yield Action("survey", "", lambda _: Told(list(game.words.survey(turn.view))))
        else:
            yield from self._presenter.actions(turn, make)
        yield from help_actions(game.rulebook, way, self._presenter.key_help, [_TYPED_HELP])
        yield history_action(game, way)
        if way is Input.TOUCH:
            yield menu_action(("history", "help", "end"))
        yield Action("end", Words("close"), self._closing, ("q", "esc"), key_name="q")

    # The game

    def _play(self, move: Json, now: float) -> Outcome:
        if move["do"] == TAP and not self._way.is_typed and self._is_slip(now):
            return None
        try:
            return self._go_on(self._apply(Move.from_json(move), now), now)
        except IllegalMove as illegal:
            return illegal.words

    def _is_slip(self, now: float) -> bool:
        """Note a tap, and say whether its key was held, or it came just too late."""
        return self._taps.is_repeat(now) or self._taps.aimed_at(self._turn, now) is not self._turn

    def _go_on(self, told: list[Words], now: float) -> Outcome:
        """Play on to the next chance to act, and tell one who types all that happened."""
        if not self._way.is_typed:
            return None
        while self._bot_moves_at is not None and not (told and self._turn.contested):
            told += self._let_bot_move(now)
        return [Told(told), *self._closing] if self._engine.over else Told(told)

    def _let_bot_move(self, now: float) -> list[Words]:
        move = self._others_move()
        return self._apply(move, now) if move else []

    def _others_move(self) -> Move | None:
        engine = self._engine
        if engine.over:
            return None
        if self._turn.seq >= _MOST_MOVES:
            return Move(None, "stop")
        if engine.contested():
            return Move(BOT, TAP)
        if BOT not in engine.waiting_for() or self._turn.due:
            return engine.table_move()
        legal = [move.to_json() for move in engine.legal(BOT) if move.do != TAP]
        return Move.from_json(suggest(engine.name, engine.rules, BOT, engine.view(BOT), legal))

    def _apply(self, move: Move, now: float) -> list[Words]:
        """Make a move. Return what it tells the learner, with any new tip."""
        before = self._tip.words
        told = self._local.apply(move)
        self._follow(now)
        return told if self._tip.words == before else [*told, self._told_tip()]

    def _follow(self, now: float) -> None:
        """Choose the tip for the new turn, and when the bot moves."""
        self._turn = turn = self._local.turn
        self._taps.see(turn, now)
        wait_s = _BOT_REACTION_S if turn.contested else self._coach.bot_wait_s
        if new := self._new_tip():
            self._given.add(new)
            self._tip, wait_s = new, wait_s + _READING_S
        elif turn.due or turn.contested or self._tip.action == TAP:
            self._tip = self._coach.reminder
        else:
            self._tip = Tip(self._tip.words)  # still there to read, with nothing to press
        self._bot_moves_at = now + wait_s if self._others_move() else None

    def _new_tip(self) -> Tip | None:
        turn = self._turn
        if self._engine.over:
            won = turn.view["places"][LEARNER] == 1
            outcome = Words("You won!") if won else Words("The bot won this one.")
            return Tip(sentences(outcome, self._coach.last_word, Words("You are ready to play.")))
        offer = self._game.words.suggestion(turn.view, turn.legal)
        return next((tip for tip in self._coach.tips(turn, offer) if tip not in self._given), None)

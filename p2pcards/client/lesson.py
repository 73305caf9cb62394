"""A guided game against a bot: the real rules and presenter, with no table behind them."""

from msgspec.structs import replace

from p2pcards.base.words import Problem, Words
from p2pcards.bots.suggest import suggest
from p2pcards.client.catalog import coach_of, presentation_of, rulebook_of
from p2pcards.client.game.coach import BOT, LEARNER, Tip
from p2pcards.client.game.so_far import GameSoFar, Line
from p2pcards.client.interaction.actions import Action
from p2pcards.client.naming import Spelling, in_signs, sentences
from p2pcards.games.game import Json
from p2pcards.games.moves import TAP, IllegalMove, Move
from p2pcards.table.core.events import GameStarted, TurnShown
from p2pcards.table.core.options import DEFAULTS
from p2pcards.table.player.tap_filter import TapFilter
from p2pcards_protocol.shuffle import Seat

_NAMES = ("Learner", "Bot")
_READING_S = 6.0
"""The bot waits so much longer after a new tip."""
_BOT_REACTION_S = 3.0
_MOST_MOVES = 150


class Lesson:
    """Any legal move may be made. It reads no clock: the frontend gives it every time."""

    def __init__(self, name: str, now: float, spelling: Spelling = in_signs) -> None:
        presentation, coach = presentation_of(name), coach_of(name)
        if coach is None:
            raise Problem(Words("{game} has no lesson. Try: p2pcards rules {game}", game=name))
        self._coach = coach()
        self._engine = engine = self._coach.deal()
        seats, options = tuple(map(Seat, _NAMES)), replace(DEFAULTS, practice=True)
        self.game = GameSoFar(
            GameStarted(b"", name, seats, engine.rules, LEARNER, options),
            rulebook_of(name),
            presentation.words(_NAMES, engine.rules, LEARNER, spelling),
        )
        self.presenter = presentation.presenter(self.game)
        self.tip = self._coach.reminder
        self.hint: Words | None = None
        """Why the learner's last action came to nothing."""
        self.moves_on_at: float | None = None
        """When to call `move_on`. None while the game waits for the learner alone."""
        self._given: set[Tip] = set()
        self._taps = TapFilter()
        self.turn = self._turn(0)
        self._show(now)

    @property
    def is_over(self) -> bool:
        return self._engine.over

    def actions(self) -> list[Action]:
        return [] if self.is_over else list(self.presenter.actions(self.turn))

    def do(self, action: Action, now: float) -> list[Line]:
        """Returns what it tells the learner."""
        outcome = action.refusal or action.perform("")
        if isinstance(outcome, dict):
            return self.play(outcome, now)
        self.hint = outcome if isinstance(outcome, Words) else None
        return []

    def play(self, move: Json, now: float) -> list[Line]:
        """Make a move of the learner's, or set `hint`."""
        self.hint = None
        try:
            return self._apply(Move.from_json(move), now)
        except IllegalMove as illegal:
            self.hint = illegal.words
            return []

    def is_slip(self, now: float) -> bool:
        """Note a press of the tap key, and say whether it was held, or came just too late."""
        return self._taps.is_repeat(now) or self._taps.aimed_at(self.turn, now) is not self.turn

    def move_on(self, now: float) -> list[Line]:
        """Make the move that is not the learner's."""
        move = self._others_move()
        return self._apply(move, now) if move else []

    def _others_move(self) -> Move | None:
        engine = self._engine
        if engine.over:
            return None
        if self.turn.seq >= _MOST_MOVES:
            return Move(None, "stop")
        if engine.contested():
            return Move(BOT, TAP)
        if BOT not in engine.waiting_for() or self.turn.due:
            return engine.table_move()
        legal = [move.to_json() for move in engine.legal(BOT) if move.do != TAP]
        return Move.from_json(suggest(engine.name, engine.rules, BOT, engine.view(BOT), legal))

    def _apply(self, move: Move, now: float) -> list[Line]:
        self._engine.apply(move)
        self.turn = self._turn(self.turn.seq + 1)
        return self._show(now)

    def _turn(self, seq: int) -> TurnShown:
        engine = self._engine
        return TurnShown(
            seat=LEARNER,
            bot=None,
            seq=seq,
            last=engine.last(),
            view=engine.view(LEARNER),
            legal=() if engine.over else tuple(map(Move.to_json, engine.legal(LEARNER))),
            due=LEARNER in engine.waiting_for(),
            contested=engine.contested(),
            stands_from=seq,
            pace_ms=0,
            turn_s=None,
        )

    def _show(self, now: float) -> list[Line]:
        lines = self.game.show(self.turn)
        self.game.add_to_log(lines)
        self._taps.see(self.turn, now)
        self.hint = None
        wait_s = _BOT_REACTION_S if self.turn.contested else self._coach.bot_wait_s
        if new := self._new_tip():
            self._given.add(new)
            self.tip, wait_s = new, wait_s + _READING_S
        elif self.turn.due or self.turn.contested or self.tip.action == TAP:
            self.tip = self._coach.reminder
        else:
            self.tip = Tip(self.tip.words)  # still there to read, with nothing to press
        self.moves_on_at = now + wait_s if self._others_move() else None
        return lines

    def _new_tip(self) -> Tip | None:
        turn = self.turn
        if self.is_over:
            won = turn.view["places"][LEARNER] == 1
            outcome = Words("You won!") if won else Words("The bot won this one.")
            return Tip(sentences(outcome, self._coach.last_word, Words("You are ready to play.")))
        offer = self.game.words.suggestion(turn.view, turn.legal)
        return next((tip for tip in self._coach.tips(turn, offer) if tip not in self._given), None)

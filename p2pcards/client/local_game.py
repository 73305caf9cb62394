"""A game that one person plays with no table behind it, shown as a table would show it."""

from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.catalog import presentation_of, rulebook_of
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.interaction.scene import Input
from p2pcards.client.naming import in_full, in_signs
from p2pcards.games.game import Game
from p2pcards.games.moves import Move
from p2pcards.table.core.events import GameStarted, TurnShown
from p2pcards.table.core.options import DEFAULTS
from p2pcards_protocol.lobby import Options
from p2pcards_protocol.shuffle import Seat


class LocalGame:
    def __init__(
        self,
        engine: Game,
        names: Sequence[str],
        you: int,
        way: Input,
        options: Options = DEFAULTS,
        seq: int = 0,
    ) -> None:
        """Take over an engine's game, in which `seq` moves have been made."""
        name, rules, presentation = engine.name, engine.rules, presentation_of(engine.name)
        self.engine, self._you = engine, you
        self.game = GameSoFar(
            GameStarted(b"", name, tuple(map(Seat, names)), rules, you, options),
            rulebook_of(name, rules),
            presentation.words(names, rules, you, in_full if way.is_typed else in_signs),
        )
        self.presenter = presentation.presenter(self.game)
        self._show(seq)

    def apply(self, move: Move) -> list[Words]:
        """Make a move, and return what it tells the player. Raises IllegalMove."""
        self.engine.apply(move)
        return self._show(self.turn.seq + 1)

    def _show(self, seq: int) -> list[Words]:
        engine, you = self.engine, self._you
        self.turn = TurnShown(
            seat=you,
            bot=None,
            seq=seq,
            last=engine.last(),
            view=engine.view(you),
            legal=() if engine.over else tuple(map(Move.to_json, engine.legal(you))),
            due=you in engine.waiting_for(),
            contested=engine.contested(),
            stands_from=seq,
            pace_ms=0,
            turn_s=None,
        )
        lines = self.game.show(self.turn)
        self.game.add_to_log(lines)
        return [line.words for line in lines]

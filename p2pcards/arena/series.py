"""Plays numbered games between strategies, with no network and no clock."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from pathlib import Path
from random import Random

from p2pcards.arena.contestants import Contestant, LiveTurn, contestant_for
from p2pcards.arena.totals import Totals
from p2pcards.base.words import Words
from p2pcards.bots.core.lines import SEED_BITS
from p2pcards.bots.core.reactions import MEDIAN_REACTION_S, reaction_s
from p2pcards.games.dealing import new_record
from p2pcards.games.game import Game, Rules
from p2pcards.games.moves import STOP, TAP, Move

# A race is modelled as at a table with the usual pace, between people of middling speed.
_TURN_S = 0.7
_COLLECT_S = 1.05
_MEDIAN_TAP_S = MEDIAN_REACTION_S["medium"]


@dataclass(frozen=True, slots=True)
class Plan:
    game: str
    strategies: tuple[str, ...]
    rules: Rules = field(default_factory=dict)
    seed: int = 0
    max_moves: int = 10_000
    patience_s: float = 5.0
    keep_records: bool = False
    folder: Path = field(default_factory=Path.cwd)
    """Where strategies' files and commands are looked for."""


class Series:
    """Game `n` depends only on the plan and on `n`. Close the series to end its programs."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._names = _names(plan.strategies)
        self._totals = Totals.empty(len(plan.strategies))
        self._number = 0
        self._contestants = [
            contestant_for(
                strategy, plan.game, plan.folder, plan.patience_s, partial(self._report, index)
            )
            for index, strategy in enumerate(plan.strategies)
        ]

    def close(self) -> None:
        for contestant in self._contestants:
            contestant.close()

    def play(self, numbers: range) -> Totals:
        """The results of these games alone."""
        self._totals = Totals.empty(len(self._plan.strategies))
        for self._number in numbers:
            self._play_game()
        return self._totals

    def _play_game(self) -> None:
        plan, totals = self._plan, self._totals
        count = len(self._contestants)
        seated = [(seat + self._number) % count for seat in range(count)]
        contestants = [self._contestants[index] for index in seated]
        names = [self._names[index] for index in seated]
        record = new_record(plan.game, names, plan.rules, self._seed("deal", 256))
        game = record.start()
        turns = [LiveTurn(game, seat, self._seed(seat, SEED_BITS)) for seat in range(count)]
        moves = self._play_out(game, contestants, turns)
        for index, contestant in zip(seated, contestants, strict=True):
            totals.faults[index] += contestant.end_game(len(moves), game)
        totals.games += 1
        totals.moves += len(moves)
        if game.places.count(1) == 1:
            totals.wins[seated[game.places.index(1)]] += 1
        if plan.keep_records:
            totals.records[self._number] = record.with_moves(moves).text()

    def _play_out(
        self, game: Game, contestants: list[Contestant], turns: list[LiveTurn]
    ) -> list[Move]:
        listeners = [pair for pair in zip(contestants, turns, strict=True) if pair[0].listens]
        luck = Random(self._seed("races", 64)) if game.realtime else None
        max_moves = self._plan.max_moves
        moves: list[Move] = []
        while True:
            seq = len(moves)
            for contestant, turn in listeners:
                turn.seq = seq
                contestant.hear(turn, game)
            if game.over:
                return moves
            if seq >= max_moves:
                move: Move | None = STOP
            elif luck:
                move = _quickest_move(game, seq, contestants, turns, luck)
            else:
                seat = game.waiting_for()[0]
                turn = turns[seat]
                turn.seq, turn.due = seq, True
                move = contestants[seat].choose(turn)
            assert move is not None  # whoever is due never waits
            game.apply(move)
            moves.append(move)

    def _seed(self, purpose: str | int, bits: int) -> int:
        """Hashed, so that no seed tells anything of another."""
        digest = blake2b(f"{self._plan.seed} {self._number} {purpose}".encode()).digest()
        return int.from_bytes(digest) % (1 << bits)

    def _report(self, index: int, kind: str, report: Words) -> None:
        numbered = Words("Game {number}: {report}", number=self._number + 1, report=report)
        self._totals.causes.setdefault((index, kind), numbered)


def _quickest_move(
    game: Game, seq: int, contestants: list[Contestant], turns: list[LiveTurn], luck: Random
) -> Move | None:
    quickest, best_s = game.table_move(), _COLLECT_S
    due = game.waiting_for()
    for contestant, turn in zip(contestants, turns, strict=True):
        turn.seq, turn.due = seq, turn.you in due
        if turn.moves and (move := contestant.choose(turn)):
            taken_s = reaction_s(_MEDIAN_TAP_S, luck) if move.do == TAP else _TURN_S
            if quickest is None or taken_s < best_s:
                quickest, best_s = move, taken_s
    return quickest


def _names(strategies: Sequence[str]) -> list[str]:
    """Short names for records: a function's name, and a number where two would be the same."""
    names = ["exec" if s.startswith("exec:") else s.rpartition(":")[2][:20] for s in strategies]
    return [name if names.count(name) == 1 else f"{name} {n}" for n, name in enumerate(names, 1)]

"""Plays numbered games between strategies, with no network and no clock."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from math import sqrt
from pathlib import Path
from random import Random

from p2pcards.arena.players import LiveTurn, Player, seat_player
from p2pcards.base.words import Words
from p2pcards.bots.process.lines import SEED_BITS, Fault, fault_report
from p2pcards.bots.reactions import REFLEXES
from p2pcards.games.dealing import new_record
from p2pcards.games.game import Game, Rules
from p2pcards.games.moves import STOP, Move

# A race is modelled as at a table with the usual pace, between people of middling speed.
_FLIP_S = 0.7
_COLLECT_S = 1.05
_Z_95 = 1.959964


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


@dataclass(slots=True)
class Tally:
    """Some games' results. The lists go by strategy."""

    wins: list[int]
    faults: list[int]
    games: int = 0
    moves: int = 0
    causes: dict[tuple[int, str], Words] = field(default_factory=dict)
    """The first fault of each kind, for each strategy."""
    records: dict[int, str] = field(default_factory=dict)

    @classmethod
    def empty(cls, plan: Plan) -> "Tally":
        return cls([0] * len(plan.strategies), [0] * len(plan.strategies))

    def add(self, other: "Tally") -> None:
        """Count the other's games too. Its records are not kept."""
        wins = [a + b for a, b in zip(self.wins, other.wins, strict=True)]
        faults = [a + b for a, b in zip(self.faults, other.faults, strict=True)]
        self.wins, self.faults = wins, faults  # no call between the sums, so no Ctrl-C either
        self.games += other.games
        self.moves += other.moves
        self.causes = other.causes | self.causes


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The bounds within which the true win rate lies, with 95% confidence."""
    if not games:
        return 0.0, 1.0
    middle = wins + _Z_95**2 / 2
    reach = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)


class Match:
    """Game `n` depends only on the plan and on `n`. Close the match to end its programs."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._names = _names(plan.strategies)
        self._tally = Tally.empty(plan)
        self._number = 0
        self._players = [
            seat_player(strategy, plan.folder, plan.patience_s, partial(self._blame, index))
            for index, strategy in enumerate(plan.strategies)
        ]

    def close(self) -> None:
        for player in self._players:
            player.close()

    def play(self, numbers: range) -> Tally:
        self._tally = Tally.empty(self._plan)
        for self._number in numbers:
            self._play_game()
        return self._tally

    def _play_game(self) -> None:
        plan, tally = self._plan, self._tally
        count = len(self._players)
        seated = [(seat + self._number) % count for seat in range(count)]
        players = [self._players[index] for index in seated]
        names = [self._names[index] for index in seated]
        record = new_record(plan.game, names, plan.rules, self._seed("deal", 256))
        game = record.start()
        turns = [LiveTurn(game, seat, self._seed(seat, SEED_BITS)) for seat in range(count)]
        moves = self._play_out(game, players, turns)
        for player in players:
            player.end_game(len(moves), game)
        tally.games += 1
        tally.moves += len(moves)
        if game.places.count(1) == 1:
            tally.wins[seated[game.places.index(1)]] += 1
        if plan.keep_records:
            tally.records[self._number] = record.with_moves(moves).text()

    def _play_out(self, game: Game, players: list[Player], turns: list[LiveTurn]) -> list[Move]:
        listeners = [pair for pair in zip(players, turns, strict=True) if pair[0].listens]
        luck = Random(self._seed("races", 64)) if game.realtime else None
        max_moves = self._plan.max_moves
        moves: list[Move] = []
        while True:
            seq = len(moves)
            for player, turn in listeners:
                turn.seq = seq
                player.hear(turn, game)
            if game.over:
                return moves
            if seq >= max_moves:
                move: Move | None = STOP
            elif luck:
                move = _quickest_move(game, seq, players, turns, luck)
            else:
                seat = game.waiting_for()[0]
                turn = turns[seat]
                turn.seq = seq
                move = players[seat].choose(turn)
            assert move is not None  # whoever is due never waits
            game.apply(move)
            moves.append(move)

    def _seed(self, purpose: str | int, bits: int) -> int:
        """Hashed, so that no seed tells anything of another."""
        digest = blake2b(f"{self._plan.seed} {self._number} {purpose}".encode()).digest()
        return int.from_bytes(digest) % (1 << bits)

    def _blame(self, index: int, seq: int, fault: Fault) -> None:
        self._tally.faults[index] += 1
        if (kind := (index, fault.words.template)) not in self._tally.causes:
            report = fault_report(self._plan.strategies[index], seq, fault)
            self._tally.causes[kind] = Words(
                "Game {number}: {report}", number=self._number + 1, report=report
            )


def _quickest_move(
    game: Game, seq: int, players: list[Player], turns: list[LiveTurn], luck: Random
) -> Move | None:
    quickest, best_s = game.table_move(), _COLLECT_S
    due = game.waiting_for()
    for player, turn in zip(players, turns, strict=True):
        turn.seq, turn.due = seq, turn.you in due
        if turn.moves and (move := player.choose(turn)):
            taken_s = REFLEXES["medium"].reaction_s(luck) if move.do == "tap" else _FLIP_S
            if quickest is None or taken_s < best_s:
                quickest, best_s = move, taken_s
    return quickest


def _names(strategies: Sequence[str]) -> list[str]:
    """Short names for records: a function's name, and a number where two would be the same."""
    names = ["exec" if s.startswith("exec:") else s.rpartition(":")[2][:20] for s in strategies]
    return [name if names.count(name) == 1 else f"{name} {n}" for n, name in enumerate(names, 1)]

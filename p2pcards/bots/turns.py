"""Makes the turns that a strategy is given: from a bot's lines, or from a game or a record."""

import secrets
from collections.abc import Iterator
from random import Random

from p2pcards.bots.core.lines import SEED_BITS, turn_line
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.memory import Memory
from p2pcards.games.game import Game, Json
from p2pcards.games.records import Record


class SeatFollower:
    """Keeps one seat's luck, memory and history through one game."""

    def __init__(self, first_line: Json) -> None:
        self._rng = Random(first_line["seed"])
        self._memory = Memory(first_line["game"], first_line["rules"])
        self._history: list[Json] = []
        self.see(first_line)

    def see(self, line: Json) -> None:
        """Take in the seat's next line, which makes `turn`."""
        self._memory.see(line["seq"], line["last"], line["view"])
        if line["seq"] and line["last"]:
            self._history.append(line["last"])
        self.turn = Turn(line, self._rng, self._memory, self._history)


def new_turn(game: Game | Record, player: int, seed: int | None = None) -> Turn:
    """Make what a strategy in this seat would be given now. Raise ValueError for no such seat.

    A Record gives the seat its past. A Game has none, so `seq` is 0, `history` is empty and
    guesses go by the view alone. `legal` is empty if the seat has no move.
    """
    if not isinstance(game, Game | Record):
        raise TypeError(f"Give a Game, as new_game makes, or a Record, not {game!r}.")
    if seed is None:
        seed = secrets.randbits(SEED_BITS)
    lines = (_line(seq, now, player, seed) for seq, now in enumerate(_positions(game)))
    follower = SeatFollower(next(lines))
    for line in lines:
        follower.see(line)
    return follower.turn


def _positions(source: Game | Record) -> Iterator[Game]:
    game, moves = (source.start(), source.moves) if isinstance(source, Record) else (source, ())
    yield game
    for move in moves:
        game.apply(move)
        yield game


def _line(seq: int, game: Game, you: int, seed: int) -> Json:
    if you not in range(game.players):
        raise ValueError(f"There is no player {you!r}: they are numbered 0 to {game.players - 1}.")
    legal, due = [move.to_json() for move in game.legal(you)], you in game.waiting_for()
    view, rules = game.view(you), dict(game.rules)
    return turn_line(seq, game.name, rules, seed, you, game.last(), view, legal, due)

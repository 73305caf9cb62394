"""Puts one moment of a record to a strategy, in this process."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from p2pcards.arena.play.live_turn import GameInPlay, LiveSeat, LiveTurn, is_raced
from p2pcards.arena.results import contest_note_in
from p2pcards.base.words import Problem, Words
from p2pcards.bots.core.turn import Strategy
from p2pcards.bots.process.calling import ProgramFunction
from p2pcards.bots.process.faults import judge_answer
from p2pcards.bots.process.functions import as_answer
from p2pcards.games.moves import Move
from p2pcards.games.records import Record


class Moment(NamedTuple):
    seq: int
    player: int


def moment_in(record: Record, seq: int | None, player: int | None) -> Moment:
    """Choose the moment to ask about: by default the first fault, or else the move that is due."""
    note, moves = contest_note_in(record), record.moves
    for fault in note.faults if note else ():
        if seq in (None, fault.seq) and player in (None, fault.player):
            seq, player = fault.seq, fault.player
    seq = len(moves) if seq is None else seq
    game = record.start()
    for move in moves[:seq]:
        game.apply(move)
    if game.over or not 0 <= seq <= len(moves):
        last = len(moves) - record.replay().over
        raise Problem(Words("Give a seq at which the game goes on: 0 to {last}.", last=last))
    able = [each for each in range(game.players) if game.legal(each)]
    if player is None:
        likely = [*(move.player for move in moves[seq : seq + 1]), *game.waiting_for(), *able]
        player = next((each for each in likely if each in able), None)
    if player is None or player not in able:
        raise Problem(
            Words(
                "At seq {seq}, only these players have a move: {players}. Choose one of them.",
                seq=seq,
                players=", ".join(map(str, able)) or "-",
            )
        )
    return Moment(seq, player)


def answer_at(record: Record, moment: Moment, strategy: Strategy, from_start: bool) -> Move | None:
    """Ask the strategy for its move, or None to wait. Raises Fault, or whatever it raises.

    `from_start` first asks it each earlier turn, which brings its state and its `rng` up to date.
    """
    note, in_play = contest_note_in(record), GameInPlay(record.start)
    seat = LiveSeat(in_play, moment.player, note.seeds[moment.player] if note else 0)
    moves = record.moves[: moment.seq]
    # Where seats move at once, the last turn that it was asked may be for this very move.
    moved_at = max((seq for seq, move in enumerate(moves) if move.player == seat.you), default=-1)
    for turn, was_asked in _earlier_turns(seat, moves):
        if from_start and was_asked and (is_raced(in_play.game) or turn.seq <= moved_at):
            strategy(turn)
        elif isinstance(strategy, ProgramFunction):
            strategy.hear(turn)
    turn = LiveTurn(seat, seat.you in in_play.game.waiting_for())
    return judge_answer(as_answer(strategy(turn)), turn, in_play.game)


def recorded_move(record: Record, moment: Moment) -> Move | None:
    """Find the move that the record has: whatever came next in a race, or the player's next."""
    is_race = is_raced(replace(record, lines=record.moves[: moment.seq]).replay())
    later = record.moves[moment.seq :]
    return next((move for move in later if is_race or move.player == moment.player), None)


def _earlier_turns(seat: LiveSeat, moves: tuple[Move, ...]) -> Iterator[tuple[LiveTurn, bool]]:
    """Make the moves. Before each, yield the seat's turn and whether a simulation asks it."""
    game, to_move = seat.in_play.game, 0
    for move in moves:
        is_due = seat.you in game.waiting_for()
        if is_raced(game):
            yield LiveTurn(seat, is_due), bool(game.legal(seat.you))
        else:
            is_asked = is_due and not to_move
            yield LiveTurn(seat, is_asked), is_asked
            to_move = to_move or len(game.waiting_for())
        seat.in_play.apply(move)
        to_move = 0 if game.overtook else to_move - 1

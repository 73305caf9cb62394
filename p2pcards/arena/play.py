"""Plays one game between contestants, with no network, and with no clock but for time limits."""

from collections.abc import Sequence
from random import Random

from p2pcards.arena.contestants import Contestant
from p2pcards.arena.live_turn import GameInPlay, LiveSeat, LiveTurn
from p2pcards.bots.core.reactions import MEDIAN_REACTION_S, reaction_s
from p2pcards.games.moves import STOP, TAP, Move

# A race is modelled as at a table with the usual pace, between people of middling speed.
_TURN_S = 0.7
_COLLECT_S = 1.05
_MEDIAN_TAP_S = MEDIAN_REACTION_S["medium"]

Seated = Sequence[tuple[Contestant, LiveSeat]]


def play_out(in_play: GameInPlay, seated: Seated, max_moves: int, race_seed: int) -> None:
    """To the end of the game. After each move, every seat is either asked or told."""
    if in_play.game.realtime:
        _play_races(in_play, seated, max_moves, Random(race_seed))
    else:
        _play_turns(in_play, seated, max_moves)
    if not in_play.game.over:
        _tell(seated)
        in_play.apply(STOP)
    _tell(seated)


def _play_turns(in_play: GameInPlay, seated: Seated, max_moves: int) -> None:
    """Seats that move at once all choose before any of their moves is shown, and only once."""
    game, moves = in_play.game, in_play.moves
    listeners = [pair for pair in seated if pair[0].listens]
    chosen: list[Move] = []
    while not game.over and len(moves) < max_moves:
        asked = () if chosen else game.waiting_for()
        for you in asked:
            contestant, seat = seated[you]
            move = contestant.choose(LiveTurn(seat, True))
            assert move is not None  # whoever is due never waits
            chosen.append(move)
        if listeners:
            _tell([pair for pair in listeners if pair[1].you not in asked])
        in_play.apply(chosen.pop(0))
        if game.overtook:
            chosen.clear()


def _play_races(in_play: GameInPlay, seated: Seated, max_moves: int, luck: Random) -> None:
    game, moves = in_play.game, in_play.moves
    while not game.over and len(moves) < max_moves:
        quickest, best_s = game.table_move(), _COLLECT_S
        due = game.waiting_for()
        for contestant, seat in seated:
            turn = LiveTurn(seat, seat.you in due)
            if not game.legal(seat.you):
                contestant.hear(turn)
            elif move := contestant.choose(turn):
                taken_s = reaction_s(_MEDIAN_TAP_S, luck) if move.do == TAP else _TURN_S
                if quickest is None or taken_s < best_s:
                    quickest, best_s = move, taken_s
        assert quickest is not None  # whoever is due never waits
        in_play.apply(quickest)


def _tell(seated: Seated) -> None:
    for contestant, seat in seated:
        contestant.hear(LiveTurn(seat, False))

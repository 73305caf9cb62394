"""Prints what a strategy would do at one move of a record."""

import json
import sys
import traceback
from bdb import BdbQuit
from contextlib import redirect_stdout

import typer

from p2pcards.arena.asking import answer_at, moment_in, recorded_move
from p2pcards.base.words import Problem, Words
from p2pcards.bots.process.calling import strategy
from p2pcards.bots.process.faults import Fault
from p2pcards.client.language import Language
from p2pcards.games.moves import Move
from p2pcards.games.records import BadRecord
from p2pcards.store.record_files import read_record


def run_ask(
    file: str,
    name: str,
    seq: int | None,
    player: int | None,
    from_start: bool,
    as_json: bool,
    language: Language,
) -> None:
    try:
        record = read_record(file)
    except BadRecord as bad:
        raise Problem(
            Words("{file}, line {line}: {why}", file=file, line=bad.line, why=bad.words)
        ) from None
    moment = moment_in(record, seq, player)
    where = Words(
        "At seq {seq}, in the seat of player {player} ({name}):",
        seq=moment.seq,
        player=moment.player,
        name=record.players[moment.player],
    )
    print(language.say(where), file=sys.stderr)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):  # a strategy may print
        function = strategy(name)
        try:
            move = answer_at(record, moment, function, from_start)
        except Fault:
            raise
        except KeyboardInterrupt:  # which shows where a strategy loops
            traceback.print_exc()
            raise
        except BdbQuit:
            raise typer.Exit(1) from None
        except (Exception, SystemExit):  # the strategy's, and so no crash of ours
            traceback.print_exc()
            raise typer.Exit(1) from None
    made = recorded_move(record, moment)
    if as_json:
        moves = {"move": move and move.to_json(), "recorded": made and made.to_json()}
        print(json.dumps(moment._asdict() | moves, separators=(",", ":")))
        return
    answer = Words("It answers {move}", move=_text(move)) if move else Words("It waits.")
    print(language.say(answer))
    if made:
        print(language.say(Words("The record has {move}", move=_text(made))))


def _text(move: Move) -> str:
    return json.dumps(move.to_json(), separators=(",", ":"))

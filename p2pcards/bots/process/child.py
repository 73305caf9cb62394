"""Runs a Python strategy as a program that speaks the `exec:` lines.

`python -m p2pcards.bots.process.child STRATEGY [--check | --ready]`. One child can play several
seats. With `--ready` it says when it has loaded, so that its first move can be timed.
"""

import io
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from p2pcards.base.pipes import use_utf8_in_pipes
from p2pcards.bots.core.turn import Strategy, Turn
from p2pcards.bots.process.functions import (
    READY_SEQ,
    as_answer,
    error_answer,
    file_of,
    load_function,
    tell_result,
    why_not_loaded,
)
from p2pcards.bots.process.imports import own_files
from p2pcards.bots.trained import trained_file
from p2pcards.bots.turns import SeatFollower
from p2pcards.games.game import Json


def main(text: str, *flags: str) -> None:
    lines, answers = _take_pipes()
    if "--check" in flags:
        answers.write(msgspec.json.encode({"seq": 0, **_check(text)}) + b"\n")
        return
    strategy = load_function(text, Path.cwd())
    if "--ready" in flags:
        answers.write(msgspec.json.encode({"seq": READY_SEQ, "ready": True}) + b"\n")
    seats: dict[int, SeatFollower] = {}
    for raw in lines:
        line = msgspec.json.decode(raw)
        if "result" in line:
            for seat in seats.values():
                tell_result(strategy, seat.turn, line["result"]["places"])
            seats.clear()
            continue
        if line["you"] in seats:
            seats[line["you"]].see(line)
        else:
            seats[line["you"]] = SeatFollower(line)
        if line["legal"]:
            answers.write(_answer(strategy, seats[line["you"]].turn) + b"\n")


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes to ourselves, so that a strategy's `print` and `input` disturb nothing."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    return pipes


def _answer(strategy: Strategy, turn: Turn) -> bytes:
    seq = turn.seq
    try:
        return msgspec.json.encode({**as_answer(strategy(turn)), "seq": seq})
    except (Exception, SystemExit) as error:
        return msgspec.json.encode({**error_answer(error), "seq": seq})


def _check(text: str) -> Json:
    """Load the strategy, and say either why that failed or which files are its own."""
    path, source = sys.path.copy(), text.rpartition(":")[0]
    try:
        load_function(text, Path.cwd())
    except (Exception, SystemExit) as error:
        why = why_not_loaded(error)
        return {"template": why.template, "values": why.values}
    if weights := trained_file(text, Path.cwd()):
        return {"files": [os.fsencode(weights).hex()]}
    file = file_of(text, Path.cwd())
    main = file or Path(sys.modules[source].__file__ or "").resolve()
    added = {
        str(file.parent if file else Path.cwd()),
        *(each for each in sys.path if each not in path),
    }
    files = own_files(main, "" if file else source.partition(".")[0], added)
    # As bytes, since a file's name need not be UTF-8.
    return {"files": [os.fsencode(each).hex() for each in (main, *sorted(files - {main}))]}


if __name__ == "__main__":
    if sys.platform == "win32":  # its own process group spares it Ctrl-C, but not Ctrl-Break
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
        use_utf8_in_pipes()
    with suppress(ConnectionError):  # the parent has gone
        main(*sys.argv[1:])

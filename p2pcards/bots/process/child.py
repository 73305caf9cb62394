"""Runs a Python strategy as a program that speaks the `exec:` lines.

`python -m p2pcards.bots.process.child STRATEGY [--check]`. One child can play several seats.
"""

import importlib
import importlib.util
import inspect
import io
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from random import Random
from types import ModuleType
from typing import BinaryIO, cast

import msgspec

from p2pcards.base.words import Words, quoted
from p2pcards.bots.core.turn import Strategy, Turn
from p2pcards.bots.memory import Memory
from p2pcards.bots.process.faults import Fault
from p2pcards.bots.strategies import BUILT_IN
from p2pcards.games.game import Json
from p2pcards.games.moves import Move


def main(text: str, *flags: str) -> None:
    lines, answers = _take_pipes()
    if "--check" in flags:
        answers.write(msgspec.json.encode({"seq": 0, **_check(text)}) + b"\n")
        return
    strategy = _load(text)
    seats: dict[int, tuple[Random, Memory]] = {}
    for raw in lines:
        line = msgspec.json.decode(raw)
        if "result" in line:
            seats.clear()
            continue
        if line["you"] not in seats:
            seats[line["you"]] = Random(line["seed"]), Memory(line["game"], line["rules"])
        rng, memory = seats[line["you"]]
        memory.see(line["seq"], line["last"], line["view"])
        if line["legal"]:
            answers.write(_answer(strategy, Turn(line, rng, memory)) + b"\n")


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
        move = strategy(turn)
        if isinstance(move, Move):
            move = move.to_json()
        if not isinstance(move, dict | None):
            raise TypeError(f"a strategy returns a move or None, not {quoted(move)}")
        return msgspec.json.encode({**({"do": "wait"} if move is None else move), "seq": seq})
    except (Exception, SystemExit) as error:
        return msgspec.json.encode({"seq": seq, "error": _describe(error)})


def _describe(error: BaseException) -> str:
    """The exception, and the last line of the user's code that led to it."""
    text = f"{type(error).__name__}: {error}"[:200].encode(errors="replace").decode()
    ours = str(Path(__file__).parents[2])
    libraries = (ours + os.sep, str(Path(traceback.__file__).parent), "<")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(libraries):
            return f"{text} ({Path(frame.filename).name}, line {frame.lineno})"
    return text


def _check(text: str) -> Json:
    try:
        _load(text)
    except Fault as fault:
        why = fault.words
    except (Exception, SystemExit) as error:
        why = Words("It failed with {error}.", error=quoted(_describe(error), 300))
    else:
        return {}
    return {"template": why.template, "values": why.values}


def _load(text: str) -> Strategy:
    if text in BUILT_IN:
        return BUILT_IN[text]
    source, _, name = text.rpartition(":")
    if source.lower().endswith(".py"):
        module = _import_file(Path(source).expanduser())
    else:
        sys.path.insert(0, str(Path.cwd()))
        module = importlib.import_module(source)
    strategy = getattr(module, name, None)
    if not callable(strategy):
        own = [
            key
            for key, value in inspect.getmembers(module, inspect.isfunction)
            if value.__module__ == module.__name__
        ]
        raise Fault(
            Words(
                "It has no function {name}. Its functions are: {names}.",
                name=quoted(name),
                names=", ".join(own[:12]) or "-",
            )
        )
    try:
        inspect.signature(strategy).bind(None)
    except TypeError:
        raise Fault(Words("A strategy takes one argument: the turn.")) from None
    if inspect.iscoroutinefunction(strategy):
        raise Fault(Words("A strategy is a plain function: leave out async."))
    return cast(Strategy, strategy)


def _import_file(path: Path) -> ModuleType:
    name = f"{path.stem}_strategy" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None or not path.is_file():
        raise Fault(Words("There is no such file. Check its name and folder."))
    sys.path.insert(0, str(path.resolve().parent))
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    with suppress(ConnectionError):  # the parent has gone
        main(*sys.argv[1:])

"""Loads a Python strategy into this process, and words its answers as a program would."""

import importlib
import importlib.util
import inspect
import os
import sys
import traceback
from bdb import BdbQuit
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import cast

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.bots.core.turn import Strategy, Turn
from p2pcards.bots.process.faults import MAX_TRACEBACK_CHARS, Fault
from p2pcards.bots.strategies import BUILT_IN
from p2pcards.bots.trained import trained_file, trained_strategy
from p2pcards.games.game import Json
from p2pcards.games.moves import Move

READY_SEQ = -1
"""The `seq` of the line with which a Python strategy's process says that it has loaded."""


def as_answer(returned: object) -> Json:
    """Turn what a strategy returned into a program's answer. Raises TypeError."""
    if returned is None:
        return {"do": "wait"}
    if isinstance(returned, Move):
        return returned.to_json()
    if isinstance(returned, dict):
        return returned
    raise TypeError(f"a strategy returns a move or None, not {quoted(returned)}")


def error_answer(error: BaseException) -> Json:
    """Turn what a strategy raised into a program's answer, less the frame that caught it."""
    below = error.__traceback__.tb_next if error.__traceback__ else None
    text = "".join(traceback.format_exception(type(error), error, below))
    return {"error": _describe(error), "traceback": _encodable(text[-MAX_TRACEBACK_CHARS:])}


def tell_result(strategy: Strategy, turn: Turn, places: Sequence[int | None]) -> None:
    """Call its `on_result`, if it has one. The game is over, so an error there is only printed."""
    if on_result := getattr(strategy, "on_result", None):
        try:
            on_result(turn, list(places))
        except BdbQuit:  # the user has left the debugger
            raise
        except Exception:
            traceback.print_exc()


def why_not_loaded(error: BaseException) -> Words:
    """Explain whatever `load_function` raised."""
    if isinstance(error, Problem):
        return error.words
    return Words("It failed with {error}.", error=quoted(_describe(error), 300))


def _describe(error: BaseException) -> str:
    """Name the exception, and the last line of the user's code that led to it."""
    text = _encodable(f"{type(error).__name__}: {error}"[:200])
    ours = str(Path(__file__).parents[2])
    libraries = (ours + os.sep, str(Path(traceback.__file__).parent), "<")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(libraries):
            return f"{text} ({_encodable(Path(frame.filename).name)}, line {frame.lineno})"
    return text


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def file_of(text: str, folder: Path) -> Path | None:
    """Find the file that `FILE.py:NAME` names. Any other strategy names none."""
    source = text.rpartition(":")[0]
    if not source.lower().endswith(".py"):
        return None
    return (folder / os.path.expanduser(source)).resolve()  # noqa: PTH111 - as in loading


def load_function(text: str, folder: Path) -> Strategy:
    """Import a strategy from `folder`. Raises Fault, or whatever the user's code raises."""
    if text in BUILT_IN:
        return BUILT_IN[text]
    if weights := trained_file(text, folder):
        return trained_strategy(weights)
    source, _, name = text.rpartition(":")
    if file := file_of(text, folder):
        module = _import_file(file)
    else:
        sys.path.insert(0, str(folder))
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
    sys.path.insert(0, str(path.parent))
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module

"""Finds the command that plays a strategy, and checks that it can play."""

import os
import shlex
import shutil
import sys
from contextlib import closing
from difflib import get_close_matches
from pathlib import Path

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.bots.process.faults import Fault, Silent
from p2pcards.bots.process.program import Program
from p2pcards.bots.strategies import BUILT_IN

_LOAD_S = 30.0


class BadStrategy(Problem, ValueError):
    """A strategy cannot be found or loaded."""


def command_for(text: str, folder: Path | None = None) -> list[str]:
    """Find the command that plays a strategy. Raises BadStrategy for what is plainly none."""
    if text.startswith("exec:"):
        return _exec_command(text.removeprefix("exec:"), folder or Path.cwd())
    if text not in BUILT_IN:
        _check_python_name(text)
    # -P: a random.py in the user's folder must not stand in for the standard library's.
    return [sys.executable, "-P", "-m", "p2pcards.bots.process.child", text]


def check_strategy(text: str, start_s: float = 0) -> None:
    """Raise BadStrategy unless it can play. A user's code is tried in a process of its own."""
    command = command_for(text)
    if text in BUILT_IN or text.startswith("exec:"):
        return
    load_s = max(start_s, _LOAD_S)
    try:
        with closing(Program([*command, "--check"], quiet=True, start_s=0)) as child:
            answer = child.ask(0, load_s)
    except Silent:
        why = Words("It was still loading after {seconds} s.", seconds=round(load_s))
    except Fault as fault:
        why = fault.words
    else:
        if "template" not in answer:
            return
        why = Words(answer["template"], **answer["values"])
    raise not_loaded(text, why)


def not_loaded(text: str, why: Words) -> BadStrategy:
    return BadStrategy(Words("Cannot load {strategy}. {why}", strategy=quoted(text, 200), why=why))


def _exec_command(text: str, folder: Path) -> list[str]:
    try:
        command = shlex.split(text)
    except ValueError:
        raise BadStrategy(
            Words("The command after exec: has an open quote, or ends in a backslash.")
        ) from None
    if not command:
        raise BadStrategy(Words('Give a command after exec:, as in "exec:node bot.js".'))
    name = command[0]
    if Path(name).name != name:
        name = str(folder / os.path.expanduser(name))  # noqa: PTH111 - Path's raises on ~nobody
    program = shutil.which(name)
    if program is None:
        raise BadStrategy(
            Words(
                "There is no program {program} to run. Check its name, write ./ before a file "
                "in this folder, and make it executable or name its interpreter first. "
                "Put a path with backslashes in single quotes.",
                program=quoted(command[0], 200),
            )
        )
    return [program, *command[1:]]


def _check_python_name(text: str) -> None:
    source, _, name = text.rpartition(":")
    if source and name.isidentifier():
        return
    if near := get_close_matches(text[:40].lower(), BUILT_IN, n=1):
        raise BadStrategy(
            Words(
                "There is no strategy {text}. Did you mean {near}?", text=quoted(text), near=near[0]
            )
        )
    raise BadStrategy(
        Words(
            "There is no strategy {text}. "
            "Give {built_in}, FILE.py:FUNCTION, MODULE:FUNCTION or exec:COMMAND.",
            text=quoted(text, 200),
            built_in=", ".join(BUILT_IN),
        )
    )

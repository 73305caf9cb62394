"""Finds the command that plays a strategy, and checks that it can play."""

import os
import shlex
import shutil
import sys
import time
from contextlib import closing
from difflib import get_close_matches
from pathlib import Path

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.bots.process.code_files import CodeFile, files_named
from p2pcards.bots.process.faults import Fault, Silent
from p2pcards.bots.process.program import Program
from p2pcards.bots.strategies import BUILT_IN
from p2pcards.bots.trained import trained_file

_LOAD_S = 30.0
_TRIAL_S = 3.0


class BadStrategy(Problem, ValueError):
    """A strategy cannot be found or loaded."""


def command_for(text: str, folder: Path | None = None) -> list[str]:
    """Find the command that plays a strategy. Raises BadStrategy for what is plainly none."""
    if text.startswith("exec:"):
        return _exec_command(text.removeprefix("exec:"), folder or Path.cwd())
    if text not in BUILT_IN and not trained_file(text, folder or Path.cwd()):
        _check_python_name(text)
    # -P: a random.py in the user's folder must not stand in for the standard library's.
    return [sys.executable, "-P", "-m", "p2pcards.bots.process.child", text]


def check_strategy(text: str, start_s: float = 0) -> tuple[CodeFile, ...]:
    """Try a strategy in a process of its own, and hash its files. Raises BadStrategy."""
    command = command_for(text)
    if text in BUILT_IN:
        return ()
    try:
        if not text.startswith("exec:"):
            return _check_function(command, max(start_s, _LOAD_S))
        files = files_named(shlex.split(text.removeprefix("exec:")), command[0])
        _check_program(command, min(start_s or _TRIAL_S, _TRIAL_S))
    except Fault as fault:
        raise not_loaded(text, fault.words) from None
    return files


def _check_function(command: list[str], load_s: float) -> tuple[CodeFile, ...]:
    try:
        with closing(Program([*command, "--check"], quiet=True, start_s=0)) as child:
            answer = child.ask(0, load_s)
    except Silent:
        why = Words("It was still loading after {seconds} s.", seconds=round(load_s))
        raise Fault(why) from None
    if "template" in answer:
        raise Fault(Words(answer["template"], **answer["values"]))
    paths = [Path(os.fsdecode(bytes.fromhex(file))) for file in answer["files"]]
    # Named from the strategy's own folder, which may then be moved.
    home = paths[0].parent
    names = (path.relative_to(home) if path.is_relative_to(home) else path for path in paths)
    return tuple(map(CodeFile, map(Path.as_posix, names), paths))


def _check_program(command: list[str], trial_s: float) -> None:
    """Raise Fault if the program fails before it has read a line, as one with no script does.

    A sound program soon ends when it has no input. One that fails may only be failing at the end
    of its input, so it is started again, with its input open and its errors shown.
    """
    began = time.monotonic()
    with closing(Program(command, quiet=True)) as program:
        program.end_input()
        if not program.exit_status(trial_s):
            return
    with closing(Program(command)) as program:
        status = program.exit_status(2 * (time.monotonic() - began) + 1)
    if status:
        raise Fault(
            Words(
                "It failed with status {status} before it was sent anything. Check the files that "
                "it names, and run the command by itself to see why.",
                status=status,
            )
        )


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
            "Give {built_in}, expert:FILE, FILE.py:FUNCTION, MODULE:FUNCTION or exec:COMMAND.",
            text=quoted(text, 200),
            built_in=", ".join(BUILT_IN),
        )
    )

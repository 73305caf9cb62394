"""The entry point: finds the command, and turns each kind of failure into its exit status."""

import gc
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from p2pcards.base.pipes import use_utf8_in_pipes
from p2pcards.base.words import Problem, Words

COMMANDS = (
    "play",
    "learn",
    "bot",
    "watch",
    "tables",
    "replay",
    "review",
    "verify",
    "simulate",
    "tournament",
    "train",
    "ask",
    "rules",
    "stats",
    "league",
    "doctor",
)
INTERRUPTED = 130


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_p2pcards)
    for name in names:
        app.command(name)(getattr(import_module(f"p2pcards_cli.commands.{name}"), name))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"p2pcards {version('p2pcards')}")
        raise typer.Exit


def _p2pcards(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Card games for people on one LAN, with no server.

    \b
    Examples:
      p2pcards play                     everyone types this, and you all meet
      p2pcards play egyptian --bots 2   alone, against two bots
      p2pcards learn burn               a guided game of two minutes
      p2pcards rules burn               how to play
    """


def exit_status(problem: Problem) -> int:
    from p2pcards.bots.process.loading import BadStrategy
    from p2pcards.games.settings import BadRules
    from p2pcards.net.errors import BadOption, TableUnreachable

    if isinstance(problem, BadRules | BadStrategy | BadOption):
        return 2
    return 3 if isinstance(problem, TableUnreachable) else 1


def main() -> None:
    gc.set_threshold(20_000)  # imports make many objects and no garbage
    chosen: dict[str, str | None] = {}  # `--lang` notes itself here
    if sys.platform == "win32":
        from p2pcards_cli import windows

        use_utf8_in_pipes()
        windows.turn_console_events_into_signals()
    try:
        if "--install-completion" in sys.argv[1:2]:
            _check_home_for_completion()
        asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
        # On Windows typer would expand $, %, ~ and * in every argument, a table's code included.
        build_app(asked or COMMANDS)(prog_name="p2pcards", obj=chosen, windows_expand_args=False)
    except Problem as problem:
        _fail(problem.words, chosen.get("lang"), exit_status(problem))
    except OSError as error:  # such as output to a full disk
        from p2pcards_cli.console import reader_has_gone

        if reader_has_gone(error):
            sys.exit(1)
        refused = Words("The system refused: {why}. Put that right, and try again.", why=error)
        _fail(refused, chosen.get("lang"))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        from p2pcards_cli.diagnostics import report_crash

        _fail(report_crash(error), chosen.get("lang"))
    finally:
        _flush_or_drop_output()


def _check_home_for_completion() -> None:
    if os.path.expanduser("~") == "~":  # noqa: PTH111 - Path's would raise
        raise Problem(
            Words(
                "There is no home folder to install completion in. "
                "Set HOME, or print the script with --show-completion."
            )
        )


def _fail(words: Words, lang: str | None, status: int = 1) -> None:
    from p2pcards_cli.console import language_for

    print(language_for(lang).say(words), file=sys.stderr)
    sys.exit(status)


def _flush_or_drop_output() -> None:
    """Flush the output. A reader that has gone, as `head` does, is no error to report."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

"""`p2pcards ask`."""

from typing import Annotated

import typer

from p2pcards_cli.commands.contest_options import AsJson, built_in_names
from p2pcards_cli.commands.options import Lang, expand_one_file


def ask(
    file: Annotated[
        str, typer.Argument(metavar="FILE", callback=expand_one_file, help="The record of a game.")
    ],
    strategy: Annotated[
        str,
        typer.Option(
            "--strategy", metavar="S", autocompletion=built_in_names, help="As for simulate."
        ),
    ],
    seq: Annotated[
        int | None,
        typer.Option(
            "--seq",
            metavar="N",
            min=0,
            help="After N moves. Default: at the record's first fault, or else at its end.",
        ),
    ] = None,
    player: Annotated[
        int | None,
        typer.Option("--player", metavar="N", min=0, help="From 0. Default: whoever moved next."),
    ] = None,
    from_start: Annotated[
        bool,
        typer.Option(
            "--from-start", help="Ask its earlier turns first, so that its state and rng repeat."
        ),
    ] = False,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Ask a strategy what it would do at one move of a record.

    Python code runs in this process with no time limit, so breakpoint() works. An exception or
    an illegal answer gives exit status 1.

    \b
      p2pcards ask games/burn-007.jsonl --strategy mine.py:choose
      p2pcards ask last.jsonl --strategy strong --seq 12
    """
    from p2pcards_cli.console import language_for
    from p2pcards_cli.contests.asking import run_ask

    run_ask(file, strategy, seq, player, from_start, as_json, language_for(lang))

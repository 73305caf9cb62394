"""`p2pcards replay`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Ascii, Lang, Plain

if TYPE_CHECKING:
    from p2pcards.games.records import BadRecord, Record


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records of games.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each file's last state, or its error, on a line.")
    ] = False,
    plain: Plain = False,
    ascii_only: Ascii = False,
    lang: Lang = None,
) -> None:
    """Run records through the rules, and show the games.

    At a terminal you step through each game with the arrow keys. Into a pipe, or with --plain,
    it is told line by line. A file with a fault gives exit status 1, after the rest are done.

    \b
    Examples:
      p2pcards replay last.jsonl
      p2pcards replay last.jsonl --plain
      p2pcards replay games/*.jsonl --json
    """
    import json

    from p2pcards.client.language import printable
    from p2pcards.games.records import BadRecord
    from p2pcards.store.record_files import read_record

    failed = False
    for file in files:
        try:
            record = read_record(file)
        except BadRecord as bad:
            failed = True
            _report(file, bad)
            if as_json:
                print(json.dumps({"error": str(bad.words), "line": bad.line}), flush=True)
        else:
            if as_json:
                print(json.dumps(record.replay().state()), flush=True)
            else:
                if len(files) > 1:
                    print(f"\n{printable(file)}")
                _show(record, plain=plain, ascii_only=ascii_only)
    raise typer.Exit(1 if failed else 0)


def _report(file: str, bad: "BadRecord") -> None:
    from p2pcards.base.words import Words
    from p2pcards.client.language import say

    words = Words("{file}, line {line}: {why}", file=file, line=bad.line, why=bad.words)
    print(say(words), file=sys.stderr)


def _show(record: "Record", *, plain: bool, ascii_only: bool) -> None:
    from p2pcards.client.narrator import Narrator
    from p2pcards.client.replay import Replay
    from p2pcards_cli.client import at_a_terminal

    if plain or not at_a_terminal():
        for line in Replay(record).lines(Narrator(ascii_only, spoken=plain)):
            print(line)
        return

    import trio

    from p2pcards_cli.screens.replay import step_through

    trio.run(step_through, Replay(record), ascii_only)

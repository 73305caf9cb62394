"""`p2pcards replay`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Ascii, Lang, Plain, SomeRecordFiles

if TYPE_CHECKING:
    from p2pcards.client.language import Language
    from p2pcards.games.records import BadRecord, Record


def replay(
    files: SomeRecordFiles = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each file's last state, or its error, on a line.")
    ] = False,
    plain: Plain = False,
    ascii_only: Ascii = False,
    lang: Lang = None,
) -> None:
    """Run records through the rules, and show the games. With no file: your last game.

    At a terminal you step through each game with the arrow keys. Into a pipe, or with --plain,
    it is told line by line. A file with a fault gives exit status 1, after the rest are done.

    \b
    Examples:
      p2pcards replay
      p2pcards replay last.jsonl
      p2pcards replay last.jsonl --plain
      p2pcards replay games/*.jsonl --json
    """
    import json

    from p2pcards.client.language import printable
    from p2pcards.games.records import BadRecord
    from p2pcards.store.record_files import read_record
    from p2pcards_cli.console import language_for

    language = language_for(lang)
    files, failed = files or [last_game()], False
    for file in files:
        try:
            record = read_record(file)
        except BadRecord as bad:
            failed = True
            _report(file, bad, language)
            if as_json:
                print(json.dumps({"error": str(bad.words), "line": bad.line}), flush=True)
        else:
            if as_json:
                print(json.dumps(record.replay().state()), flush=True)
            else:
                if len(files) > 1:
                    print(f"\n{printable(file)}")
                _show(record, language, plain=plain, ascii_only=ascii_only)
    raise typer.Exit(1 if failed else 0)


def last_game() -> str:
    from p2pcards.base.words import Problem, Words
    from p2pcards.store.home import data_folder
    from p2pcards.store.results import kept_paths

    paths = kept_paths(data_folder())
    if not paths:
        raise Problem(Words("No finished games yet. Start one with `p2pcards play`."))
    return str(max(paths, key=lambda path: path.stat().st_mtime_ns))


def _report(file: str, bad: "BadRecord", language: "Language") -> None:
    from p2pcards.base.words import Words

    words = Words("{file}, line {line}: {why}", file=file, line=bad.line, why=bad.words)
    print(language.say(words), file=sys.stderr)


def _show(record: "Record", language: "Language", *, plain: bool, ascii_only: bool) -> None:
    from p2pcards.client.evening.evening import Evening
    from p2pcards.client.evening.narrator import Narrator
    from p2pcards.client.interaction.scene import Input
    from p2pcards.client.replay import Replay, ReplayViewer
    from p2pcards_cli.console import at_a_terminal, spelling_for

    if plain or not at_a_terminal():
        narrator = Narrator(Evening(spelling_for(ascii_only=ascii_only, spoken=plain)))
        for line in Replay(record).lines(narrator):
            print(language.say(line))
        return

    from p2pcards.store.results import own_seat_in
    from p2pcards_cli.screens.full_screen import show_alone

    viewer = ReplayViewer(Replay(record), Input.KEYS, own_seat_in(record) or 0)
    show_alone(viewer, language, ascii_only=ascii_only)

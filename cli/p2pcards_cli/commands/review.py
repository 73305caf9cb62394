"""`p2pcards review`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Ascii, Lang, Plain, expand_one_file

if TYPE_CHECKING:
    from p2pcards.client.game.report import Report
    from p2pcards.client.language import Language
    from p2pcards.games.records import Record
    from p2pcards.review.findings import Findings

_WIDTH, _CHART_ROWS = 78, 5


def review(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]",
            callback=expand_one_file,
            help="Default: your last game.",
            show_default=False,
        ),
    ] = None,
    player: Annotated[
        int | None,
        typer.Option("--player", metavar="N", help="A seat, counted from 0. Default: yours."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    plain: Plain = False,
    ascii_only: Ascii = False,
    lang: Lang = None,
) -> None:
    """See why a game went as it did. With no file: your last game.

    For Burn: your chances, your luck, and your worst moves, which you can try again at a
    terminal. For Egyptian World: your reactions, the patterns that you missed, and your fouls.

    \b
    Examples:
      p2pcards review
      p2pcards review last.jsonl --player 1
      p2pcards review --json
    """
    import json

    from p2pcards.base.words import Problem, Words
    from p2pcards.client.catalog import presentation_of
    from p2pcards.client.interaction.scene import Input
    from p2pcards.client.review.page import lines_of, open_review, title_of
    from p2pcards_cli.console import at_a_terminal, language_for, needs_ascii, spelling_for

    language = language_for(lang)
    record, player = _game_and_seat(file, player)
    if (reporter := presentation_of(record.game).reporter) is None:
        raise Problem(Words("{game} has no review. Try: p2pcards replay", game=record.game))
    if at_a_terminal() and not (plain or as_json):
        from p2pcards_cli.screens.full_screen import show_alone

        show_alone(open_review(record, player, Input.KEYS), language, ascii_only=ascii_only)
        return
    findings = _worked_out(record, player, language)
    if as_json:
        print(json.dumps(findings.to_json()))
        return
    report = reporter(findings, record, spelling_for(ascii_only=ascii_only, spoken=plain))
    print(language.say(title_of(record, player)))
    if plain:
        print(*map(language.say, lines_of(report)), sep="\n")
    else:
        _print_with_chart(report, language, ascii_only=ascii_only or needs_ascii())


def _game_and_seat(file: str | None, player: int | None) -> tuple["Record", int]:
    from p2pcards.base.words import Problem, Words
    from p2pcards.client.naming import listed
    from p2pcards.games.records import BadRecord
    from p2pcards.net.errors import BadOption
    from p2pcards.store.record_files import read_record
    from p2pcards.store.results import own_seat_in
    from p2pcards_cli.commands.replay import last_game

    file = file or last_game()
    try:
        record = read_record(file)
    except BadRecord as bad:
        words = Words("{file}, line {line}: {why}", file=file, line=bad.line, why=bad.words)
        raise Problem(words) from None
    seats = range(len(record.players))
    if player is None:  # a record that this machine did not keep does not say whose it is
        return record, own_seat_in(record) or 0
    if player not in seats:
        names = listed(f"{seat} ({name})" for seat, name in enumerate(record.players))
        raise BadOption(Words("--player is one of these: {names}.", names=names))
    return record, player


def _worked_out(record: "Record", player: int, language: "Language") -> "Findings":
    from rich.console import Console
    from rich.progress import Progress

    from p2pcards.base.words import Words
    from p2pcards.review.catalog import review

    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(language.say(Words("Working out the review…")), total=1)
        for findings in review(record, player):
            bar.update(task, completed=findings.progress)
    return findings


def _print_with_chart(report: "Report", language: "Language", *, ascii_only: bool) -> None:
    from p2pcards_cli.screens.chart import chart_rows
    from p2pcards_cli.screens.sheet import IN_ASCII
    from p2pcards_cli.wrapping import wrap

    if report.chart:
        print(f"\n{language.say(report.chart.title)}")
        for row in chart_rows(report.chart, _WIDTH, _CHART_ROWS):
            print(row.translate(IN_ASCII) if ascii_only else row)
    for section in report.sections:
        print(f"\n{language.say(section.heading)}")
        for line in section.lines:
            print(*(f"   {part}" for part in wrap(language.say(line), _WIDTH - 3)), sep="\n")

"""`p2pcards stats`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Ascii, Lang

if TYPE_CHECKING:
    from p2pcards.client.language import Language
    from p2pcards.client.stats import PlayerStats


def stats(
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Default: every name played under here."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a name.")] = False,
    ascii_only: Ascii = False,
    lang: Lang = None,
) -> None:
    """Show your results, how you do against each player, and a chart of your reaction times.

    They come from the finished games in the data folder. A damaged one is named and left out,
    and the exit status is then 1.

    \b
    Examples:
      p2pcards stats
      p2pcards stats --name Ann --json
    """
    import json

    from p2pcards.base.words import Words
    from p2pcards_cli.console import can_print, language_for
    from p2pcards_cli.stats_report import report
    from p2pcards_protocol.text import name_id

    language = language_for(lang)
    everyone, damaged = _read_stats(language)
    wanted = None if name is None else name_id(name)
    shown = [one for one in everyone if wanted in (None, name_id(one.name))]
    if as_json:
        for one in shown:
            print(json.dumps(one.to_json()))
    elif shown:
        bar = "█" if can_print("█") and not ascii_only else "#"
        print("\n\n".join("\n".join(report(one, language, bar)) for one in shown))
    elif everyone:
        names = ", ".join(one.name for one in everyone)
        words = Words("No games as {name}. There are games as: {names}.", name=name, names=names)
        print(language.say(words))
    else:
        print(language.say(Words("No finished games yet. Start one with `p2pcards play`.")))
    raise typer.Exit(1 if damaged else 0)


def _read_stats(language: "Language") -> "tuple[list[PlayerStats], bool]":
    """Read the statistics, the busiest name first, and say whether any file was damaged."""
    from p2pcards.base.words import Words
    from p2pcards.client.stats import PlayerStats
    from p2pcards.games.records import BadRecord
    from p2pcards.store.home import data_folder
    from p2pcards.store.results import kept_paths, read_kept
    from p2pcards_protocol.text import name_v1

    by_name: dict[str, PlayerStats] = {}
    counted: set[str] = set()
    damaged = False
    for path in kept_paths(data_folder()):
        try:
            kept = read_kept(path)
        except BadRecord as bad:
            damaged = True
            words = Words(
                "Left out {file}, line {line}: {why}", file=path, line=bad.line, why=bad.words
            )
            print(language.say(words), file=sys.stderr)
            continue
        if kept.id not in counted:  # a copy of a file is not another game
            counted.add(kept.id)
            by_name.setdefault(name_v1(kept.name), PlayerStats(kept.name)).add(kept)
    return sorted(by_name.values(), key=lambda one: (-len(one.results), one.name)), damaged

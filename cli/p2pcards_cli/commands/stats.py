"""`p2pcards stats`."""

import math
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Ascii, Lang

if TYPE_CHECKING:
    from p2pcards.client.language import Language
    from p2pcards.store.summaries import GameSummary

_PATIENCE_S = 1.5


def stats(
    name: Annotated[
        str | None,
        typer.Option(
            "--name",
            metavar="NAME",
            help="Anyone in the games. Default: your own names.",
        ),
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
    from p2pcards.client.stats import stats_of
    from p2pcards.store.summaries import player_id
    from p2pcards_cli.console import can_print, language_for
    from p2pcards_cli.stats_report import report

    language = language_for(lang)
    games, damaged = read_finished_games(language)
    own_names = {player_id(game.kept_by): game.kept_by for game in games}
    found = (stats_of(one, games) for one in (own_names.values() if name is None else [name]))
    shown = sorted(filter(None, found), key=lambda one: (-len(one.results), one.name))
    if as_json:
        for one in shown:
            print(json.dumps(one.to_json()))
    elif shown:
        bar = "█" if can_print("█") and not ascii_only else "#"
        print("\n\n".join("\n".join(report(one, language, bar)) for one in shown))
    elif games:
        seated = {player_id(seat.name): seat.name for game in games for seat in game.seats}
        names = ", ".join(sorted((seated | own_names).values()))
        words = Words("No games as {name}. There are games as: {names}.", name=name, names=names)
        print(language.say(words))
    else:
        print(language.say(Words("No finished games yet. Start one with `p2pcards play`.")))
    raise typer.Exit(1 if damaged else 0)


def read_finished_games(
    language: "Language", *, with_retries: bool = False
) -> "tuple[list[GameSummary], bool]":
    """Read the games in the order of play, and name each damaged file. Say whether any was."""
    from itertools import chain
    from time import perf_counter

    from p2pcards.base.words import Words
    from p2pcards.store.home import data_folder
    from p2pcards.store.retries import read_retries
    from p2pcards.store.summaries import LeftOut, in_order_of_play, read_summaries

    games, damaged, explain_at = [], False, perf_counter() + _PATIENCE_S
    home = data_folder()
    for found in chain(read_summaries(home), read_retries(home) if with_retries else ()):
        if isinstance(found, LeftOut):
            damaged = True
            print(language.say(found.why), file=sys.stderr)
        else:
            games.append(found)
        if perf_counter() > explain_at and sys.stderr.isatty():
            explain_at = math.inf
            words = Words("Reading games that have not been added up before. This is done once.")
            print(language.say(words), file=sys.stderr)
    return in_order_of_play(games), damaged

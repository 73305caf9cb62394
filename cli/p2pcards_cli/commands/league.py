"""`p2pcards league`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Lang, game_names
from p2pcards_cli.commands.stats import read_finished_games

if TYPE_CHECKING:
    from collections.abc import Sequence

    from p2pcards.base.words import Text, Words
    from p2pcards.client.language import Language
    from p2pcards.games.game import Json
    from p2pcards.table.core.events import Standing


def league(
    table: Annotated[
        str | None,
        typer.Option("--table", metavar="NAME", help="Only the games at this table."),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", autocompletion=game_names, help="Only this game."),
    ] = None,
    evening: Annotated[bool, typer.Option("--evening", help="Only the latest evening.")] = False,
    everything: Annotated[
        bool,
        typer.Option(
            "--all",
            help="Also games with one person, practice, known deals and retries.",
        ),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a player.")] = False,
    lang: Lang = None,
) -> None:
    """Show everyone's results and rating, best first.

    They come from the games that this machine played or watched. A damaged file is named and left
    out, and the exit status is then 1.

    \b
    Examples:
      p2pcards league
      p2pcards league --table thursday --game egyptian
      p2pcards league --evening --json
    """
    import json

    from p2pcards.base.words import Words
    from p2pcards.store.evenings import Win, read_wins
    from p2pcards.store.home import data_folder
    from p2pcards.store.league import League, chosen_games
    from p2pcards_cli.console import language_for

    language, wanted = language_for(lang), None if game is None else _game_named(game)
    games, damaged = read_finished_games(language, with_retries=everything)
    totals = League()
    for one in chosen_games(
        games, table=table, game=wanted, latest_evening=evening, everything=everything
    ):
        totals.add_game(one)
    for win in read_wins(data_folder()):
        if isinstance(win, Win):
            totals.add_win(win)
        else:
            damaged = True
            print(language.say(win.why), file=sys.stderr)
    standings = totals.standings()
    if as_json:
        for standing in standings:
            print(json.dumps(_as_json(standing)))
    elif standings:
        print(*_in_a_table(standings, language), sep="\n")
    elif games:
        tables = sorted({one.table for one in games if one.table})
        print(language.say(_why_empty(len(games), tables, table, everything=everything)))
    else:
        print(language.say(Words("No finished games yet. Start one with `p2pcards play`.")))
    raise typer.Exit(1 if damaged else 0)


def _game_named(typed: str) -> str:
    from p2pcards.games.catalog import PRESETS, find_typed_game

    name = typed.strip().lower()
    return PRESETS[name][0] if name in PRESETS else find_typed_game(typed).name


def _as_json(standing: "Standing") -> "Json":
    return {
        "name": standing.name,
        "games": standing.games,
        "wins": standing.wins,
        "last": standing.last,
        "points": standing.points,
        "evenings_won": standing.evenings_won,
        "rating": round(standing.rating, 1),
        "best_ms": None if standing.best_ms is None else round(float(standing.best_ms), 1),
    }


def _in_a_table(standings: "Sequence[Standing]", language: "Language") -> list[str]:
    from p2pcards.client.evening.league import FIGURE_HEADINGS, RATING, figures_of
    from p2pcards.client.naming import place_named
    from p2pcards_cli.columns import in_columns

    heads: list[Text] = ["", "", RATING, *FIGURE_HEADINGS]
    rows = (
        [place_named(place), one.name, f"{one.rating:.1f}", *figures_of(one)]
        for place, one in enumerate(standings, 1)
    )
    return in_columns([heads, *rows], language, right=[0, *range(2, len(heads))])


def _why_empty(count: int, tables: list[str], table: str | None, *, everything: bool) -> "Words":
    from p2pcards.base.words import Words, quoted
    from p2pcards.client.naming import listed, sentences
    from p2pcards_protocol.text import table_id

    if table is not None and table_id(table) not in map(table_id, tables):
        known = Words("There are games at: {names}.", names=listed(tables)) if tables else None
        return sentences(Words("No games at the table {table}.", table=quoted(table)), known)
    more = Words("--all also counts games with fewer than two people, practice, and known deals.")
    none = Words("None of the finished games counts here ({count} in all).", count=count)
    return sentences(none, None if everything else more)

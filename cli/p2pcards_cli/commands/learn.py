"""`p2pcards learn`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Ascii, Lang, Plain, game_names

if TYPE_CHECKING:
    from p2pcards.client.language import Language


def learn(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]", autocompletion=game_names, help="Default: burn.", show_default=False
        ),
    ] = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    lang: Lang = None,
) -> None:
    """Learn a game by playing it, with a tip at each step.

    It takes about two minutes, against a bot, and needs no network.

    \b
    Examples:
      p2pcards learn
      p2pcards learn egyptian --lang zh
    """
    from p2pcards.base.words import Words
    from p2pcards.games.catalog import DEFAULT_GAME, find_typed_game
    from p2pcards_cli.console import at_a_terminal, language_for

    name, language = find_typed_game(game or DEFAULT_GAME).name, language_for(lang)
    if plain or not at_a_terminal():
        _line_by_line(name, language)
    else:
        from p2pcards_cli.running import run
        from p2pcards_cli.screens.lesson import give_lesson

        run(lambda: give_lesson(name, language, ascii_only))
    print(language.say(Words("To play with others, or against bots: p2pcards play")))


def _line_by_line(game: str, language: "Language") -> None:
    from p2pcards_cli.plain_lesson import PlainLesson

    lesson = PlainLesson(game)
    print(*map(language.say, lesson.opening()), sep="\n", flush=True)
    while not lesson.is_closed and sys.stdin and (line := sys.stdin.buffer.readline()):
        typed = line.decode(sys.stdin.encoding, "replace").strip("\r\n\ufeff")
        print(*map(language.say, lesson.answer(typed)), sep="\n", flush=True)

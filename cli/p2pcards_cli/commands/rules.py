"""`p2pcards rules`."""

import sys
from typing import Annotated

import typer

from p2pcards_cli.commands.options import Lang, game_names

_WIDEST = 100


def rules(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            autocompletion=game_names,
            help="Default: every game.",
            show_default=False,
        ),
    ] = None,
    lang: Lang = None,
) -> None:
    """Print the rules, and the settings that --rule takes.

    \b
    Examples:
      p2pcards rules burn
      p2pcards rules egyptian --lang zh
      p2pcards rules > rules.md
    """
    from p2pcards.base.words import Words
    from p2pcards.client.catalog import rulebook_of
    from p2pcards.games.catalog import GAMES, find_typed_game
    from p2pcards_cli.console import language_for
    from p2pcards_cli.wrapping import wrap

    names = [find_typed_game(game).name] if game else list(GAMES)
    rulebooks = list(map(rulebook_of, names))
    say, width = language_for(lang).say, _width()

    def heading(marks: str, title: Words) -> None:
        typer.secho(f"{marks} {say(title)}\n", bold=True)

    heading("#", Words("The rules"))
    for credit in dict.fromkeys(book.credit for book in rulebooks if book.credit):
        print(*wrap(say(credit), width), sep="\n")
    for book in rulebooks:
        print()
        heading("##", book.title)
        print(*wrap(say(book.gist), width), sep="\n")
        for section in book.page():
            print()
            heading("###", section.title)
            for point in section.points:
                print("- " + "\n  ".join(wrap(say(point), width - 2)))


def _width() -> int:
    from shutil import get_terminal_size

    return min(get_terminal_size().columns - 1, _WIDEST) if sys.stdout.isatty() else _WIDEST

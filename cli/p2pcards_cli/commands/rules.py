"""`p2pcards rules`."""

import sys
from typing import Annotated

import typer

from p2pcards_cli.commands.options import Lang

_WIDEST = 100


def rules(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[burn|egyptian]",
            autocompletion=lambda: ["burn", "egyptian"],
            help="Default: both.",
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
    from p2pcards.client.catalog import STORIES
    from p2pcards.client.naming import said
    from p2pcards.client.rules import CREDIT, rules_page
    from p2pcards.games.catalog import GAMES, find_game
    from p2pcards_cli.wrapping import wrap

    names = [find_game(game.lower()).name] if game else list(GAMES)
    width = _width()

    def heading(marks: str, title: Words) -> None:
        typer.secho(f"{marks} {said(title)}\n", bold=True)

    heading("#", Words("The rules"))
    print(*wrap(CREDIT, width), sep="\n")
    for name in names:
        print()
        heading("##", STORIES[name].title)
        print(*wrap(STORIES[name].gist, width), sep="\n")
        for section in rules_page(name):
            print()
            heading("###", section.title)
            for point in section.points:
                print("- " + "\n  ".join(wrap(point, width - 2)))


def _width() -> int:
    from shutil import get_terminal_size

    return min(get_terminal_size().columns - 1, _WIDEST) if sys.stdout.isatty() else _WIDEST

"""`p2pcards learn`."""

from typing import Annotated

import typer

from p2pcards_cli.commands.options import Ascii, Lang, Plain, game_names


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
    from time import perf_counter

    from p2pcards.base.words import Words
    from p2pcards.client.interaction.scene import Input
    from p2pcards.client.lesson import Lesson
    from p2pcards.games.catalog import DEFAULT_GAME, find_typed_game
    from p2pcards_cli.console import at_a_terminal, language_for

    name, language = find_typed_game(game or DEFAULT_GAME).name, language_for(lang)
    if plain or not at_a_terminal():
        from p2pcards_cli.plain import tell_alone

        tell_alone(Lesson(name, Input.LINES, 0), language)
    else:
        from p2pcards_cli.screens.full_screen import show_alone

        show_alone(Lesson(name, Input.KEYS, perf_counter()), language, ascii_only=ascii_only)
    print(language.say(Words("To play with others, or against bots: p2pcards play")))

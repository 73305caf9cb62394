"""`p2pcards learn`."""

from typing import Annotated

import typer

from p2pcards_cli.commands.options import Ascii, Lang, Plain, Preset, game_names
from p2pcards_cli.commands.table_options import Rule


def learn(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            autocompletion=game_names,
            help="A game or a preset. Default: burn.",
            show_default=False,
        ),
    ] = None,
    preset: Preset = None,
    rule: Rule = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    lang: Lang = None,
) -> None:
    """Learn a game by playing it, with a tip at each step.

    It takes about two minutes, against a bot, and needs no network.

    \b
    Examples:
      p2pcards learn
      p2pcards learn shithead
      p2pcards learn egyptian --lang zh
    """
    from time import perf_counter

    from p2pcards.base.words import Words
    from p2pcards.client.interaction.scene import Input
    from p2pcards.client.lesson import Lesson
    from p2pcards_cli.console import at_a_terminal, language_for
    from p2pcards_cli.presets import rules_named

    kind, rules = rules_named(game, preset, rule or ())
    kind.settle_rules(2, rules)
    name, language = kind.name, language_for(lang)
    if plain or not at_a_terminal():
        from p2pcards_cli.plain import tell_alone

        tell_alone(Lesson(name, Input.LINES, 0, rules), language)
    else:
        from p2pcards_cli.screens.full_screen import show_alone

        show_alone(Lesson(name, Input.KEYS, perf_counter(), rules), language, ascii_only=ascii_only)
    print(language.say(Words("To play with others, or against bots: p2pcards play")))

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
    drill: Annotated[
        bool, typer.Option("--drill", help="Tap against the clock for a minute instead.")
    ] = False,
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
      p2pcards learn --drill
    """
    from time import perf_counter

    from p2pcards.base.words import Problem, Words
    from p2pcards.client.catalog import DRILL
    from p2pcards.client.game.personal_best import PersonalBest
    from p2pcards.client.interaction.scene import Input
    from p2pcards.client.lesson import Lesson
    from p2pcards.store.drills import PersonalBests
    from p2pcards_cli.console import at_a_terminal, language_for
    from p2pcards_cli.presets import rules_named

    kind, rules = rules_named(game, preset, rule or ())
    kind.settle_rules(2, rules)
    name, language = kind.name, language_for(lang)
    if plain or not at_a_terminal():
        if drill:
            why = Words("The drill needs the full screen. Run it in a terminal, without --plain.")
            raise Problem(why)
        from p2pcards_cli.plain import tell_alone

        tell_alone(Lesson(name, Input.LINES, 0, rules), language)
    else:
        from p2pcards_cli.screens.full_screen import show_alone

        lesson = Lesson(name, Input.KEYS, perf_counter(), rules)
        layer = DRILL(PersonalBest(PersonalBests()), Input.KEYS) if drill else lesson
        show_alone(layer, language, ascii_only=ascii_only)
        if not drill:
            print(language.say(Words("To train your taps for a minute: p2pcards learn --drill")))
    print(language.say(Words("To play with others, or against bots: p2pcards play")))

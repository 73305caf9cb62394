"""`p2pcards rules`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Lang, Preset, game_names
from p2pcards_cli.commands.table_options import Rule

if TYPE_CHECKING:
    from p2pcards.games.game import Rules

_WIDEST = 100


def rules(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            autocompletion=game_names,
            help="A game or a preset. Default: every game.",
            show_default=False,
        ),
    ] = None,
    preset: Preset = None,
    rule: Rule = None,
    lang: Lang = None,
) -> None:
    """Print the rules, and the settings that --rule takes.

    \b
    Examples:
      p2pcards rules burn
      p2pcards rules shithead --rule reverse_card=9
      p2pcards rules egyptian --lang zh
      p2pcards rules > rules.md
    """
    from p2pcards.base.words import Words
    from p2pcards.client.catalog import rulebook_of
    from p2pcards.client.set_up.summary import changed_rules, rules_in_brief
    from p2pcards.games.catalog import GAMES
    from p2pcards_cli.console import language_for
    from p2pcards_cli.presets import rules_named
    from p2pcards_cli.wrapping import wrap

    chosen: dict[str, Rules] = {name: {} for name in GAMES}
    if game or preset or rule:
        kind, own = rules_named(game, preset, rule or ())
        kind.settle_rules(2, own)
        chosen = {kind.name: own}
    rulebooks = {name: rulebook_of(name, own) for name, own in chosen.items()}
    say, width = language_for(lang).say, _width()

    def heading(marks: str, title: Words) -> None:
        typer.secho(f"{marks} {say(title)}\n", bold=True)

    heading("#", Words("The rules"))
    for credit in dict.fromkeys(book.credit for book in rulebooks.values() if book.credit):
        print(*wrap(say(credit), width), sep="\n")
    for name, book in rulebooks.items():
        print()
        heading("##", book.title)
        if changed_rules(name, chosen[name]):
            played = Words("As played here: {rules}.", rules=rules_in_brief(name, chosen[name]))
            print(*wrap(say(played), width), "", sep="\n")
        print(*wrap(say(book.gist), width), sep="\n")
        for section in (*book.sections, *book.reference()):
            print()
            heading("###", section.title)
            for point in section.points:
                print("- " + "\n  ".join(wrap(say(point), width - 2)))


def _width() -> int:
    from shutil import get_terminal_size

    return min(get_terminal_size().columns - 1, _WIDEST) if sys.stdout.isatty() else _WIDEST

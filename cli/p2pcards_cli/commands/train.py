"""`p2pcards train`."""

from pathlib import Path
from typing import Annotated

import typer

from p2pcards_cli.commands.contest_options import GameName, a_number
from p2pcards_cli.commands.options import Lang, Preset, expand_home
from p2pcards_cli.commands.table_options import Rule


def train(
    out: Annotated[
        Path,
        typer.Option(
            "--out",
            metavar="FILE",
            callback=expand_home,
            help="Where to keep the network. If an earlier run wrote it, this one goes on from it.",
        ),
    ],
    game: GameName = None,
    preset: Preset = None,
    rule: Rule = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="The table's size. Default: 2.")
    ] = None,
    mix: Annotated[
        bool,
        typer.Option("--mix", help="Train over many sizes and rules, as the built-in expert was."),
    ] = False,
    minutes: Annotated[
        float,
        typer.Option(
            "--minutes",
            metavar="M",
            min=0.01,
            max=1_000_000,
            callback=a_number,
            help="How long to train in all, counting earlier runs on this file.",
        ),
    ] = 10,
    jobs: Annotated[
        int, typer.Option("--jobs", metavar="J", min=1, max=64, help="Cores to train on.")
    ] = 1,
    lang: Lang = None,
) -> None:
    """Teach a network to play Burn by your rules. It needs the extra rl.

    The file is saved as the run goes, and is a strategy at any time: --strategy expert:FILE.
    After Ctrl-C or a crash, give the same command again to go on.

    \b
      p2pcards train burn --jobs 2 --out mine.weights
      p2pcards train burn --preset palace --players 4 --minutes 30 --out palace.weights
    """
    from p2pcards.rl.catalog import table_to_train
    from p2pcards_cli.console import language_for
    from p2pcards_cli.contests.training import run_training
    from p2pcards_cli.presets import rules_for_contest

    language = language_for(lang)
    kind, chosen = rules_for_contest(game, preset, rule or ())
    if mix and (chosen or players is not None):
        raise typer.BadParameter("it chooses the rules and players itself.", param_hint="--mix")
    table, note = table_to_train(kind.name, 2 if players is None else players, chosen)
    if note:
        typer.echo(language.say(note), err=True)
    run_training(out, None if mix else table, minutes * 60, jobs, language)

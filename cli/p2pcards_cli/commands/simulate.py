"""`p2pcards simulate`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from p2pcards_cli.commands.options import Lang, game_names
from p2pcards_cli.commands.table_options import Rule


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", autocompletion=game_names)],
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            metavar="S",
            autocompletion=lambda: ["random", "simple", "strong"],
            help="One for each seat: random, simple, strong, FILE.py:NAME, MODULE:NAME or "
            "exec:COMMAND. Default: simple and random.",
        ),
    ] = None,
    games: Annotated[
        int, typer.Option("--games", metavar="N", min=1, max=10**9, help="How many to play.")
    ] = 1000,
    seed: Annotated[
        int, typer.Option("--seed", metavar="S", help="One seed gives one set of games.")
    ] = 0,
    jobs: Annotated[
        int, typer.Option("--jobs", metavar="J", min=1, max=1024, help="Processes to play in.")
    ] = 1,
    scheduler: Annotated[
        str | None,
        typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead."),
    ] = None,
    rule: Rule = None,
    max_moves: Annotated[
        int,
        typer.Option(
            "--max-moves", metavar="N", min=0, max=199_999, help="Stop a game after N moves."
        ),
    ] = 10_000,
    stand_in: Annotated[
        float,
        typer.Option(
            "--stand-in",
            metavar="SECONDS",
            min=0.1,
            max=86_400,
            help="How long to wait for a strategy before a built-in bot finishes its game.",
        ),
    ] = 5.0,
    records: Annotated[
        Path | None, typer.Option("--records", metavar="DIR", help="Write each game here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    lang: Lang = None,
) -> None:
    """Play strategies against each other, with no network.

    Each strategy gets a seat, and the seats rotate. Ctrl-C prints the games finished so far.

    \b
      p2pcards simulate burn --strategy strong --strategy simple --games 100 --jobs 2
      p2pcards simulate egyptian --strategy mine.py:choose --strategy simple --json
    """
    from p2pcards.arena.series import Plan
    from p2pcards.base.words import Words
    from p2pcards.bots.process.loading import BadStrategy, check_strategy
    from p2pcards.games.catalog import find_typed_game
    from p2pcards.games.settings import parse_rules
    from p2pcards_cli.console import language_for
    from p2pcards_cli.simulation import run_simulation

    strategies = tuple(strategy or ("simple", "random"))
    kind = find_typed_game(game)
    chosen = parse_rules(kind.settings, rule or ())
    for text in dict.fromkeys(strategies):
        check_strategy(text)
    if len(strategies) == 1:
        raise BadStrategy(Words("A game needs an opponent. Add one, as in --strategy simple."))
    rules = kind.settle_rules(len(strategies), chosen)
    plan = Plan(kind.name, strategies, rules, seed, max_moves, stand_in, records is not None)
    folder = records and Path(os.path.expanduser(records))  # noqa: PTH111
    run_simulation(plan, games, jobs, scheduler, folder, as_json, language_for(lang))

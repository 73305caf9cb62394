"""`p2pcards simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from p2pcards_cli.commands import contest_options as flags
from p2pcards_cli.commands.options import Lang, Preset, expand_home
from p2pcards_cli.commands.table_options import Rule


def simulate(
    game: flags.GameName = None,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            metavar="S",
            autocompletion=flags.built_in_names,
            help="One for each seat: random, simple, strong, expert, expert:FILE, "
            "FILE.py:NAME, MODULE:NAME or "
            "exec:COMMAND. Default: simple and random.",
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            min=1,
            max=10**9,
            help="How many to play. Default: 1000, or with --sprt at most 20000.",
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option("--seed", metavar="S", help="One seed gives one set of games.")
    ] = 0,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop a match of two once it is clear which is stronger.")
    ] = False,
    sprt_margin: flags.SprtMargin = None,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
    preset: Preset = None,
    rule: Rule = None,
    max_moves: flags.MaxMoves = 10_000,
    start_time: flags.StartTime = 20.0,
    move_time: flags.MoveTime = 5.0,
    game_time: flags.GameTime = None,
    batch: flags.BatchSize = None,
    records: Annotated[
        Path | None,
        typer.Option(
            "--records", metavar="DIR", callback=expand_home, help="Write each game here."
        ),
    ] = None,
    stop_on_fault: flags.StopOnFault = False,
    transcript: flags.TranscriptFile = None,
    as_json: flags.AsJson = False,
    lang: Lang = None,
) -> None:
    """Play strategies against each other, with no network.

    Each strategy gets a seat, and each deal is played in each order of seats. A fault forfeits
    the game. Ctrl-C prints the games finished so far.

    \b
      p2pcards simulate burn --strategy strong --strategy simple --games 100 --jobs 2
      p2pcards simulate burn --strategy new.py:choose --strategy old.py:choose --sprt
      p2pcards simulate egyptian --strategy mine.py:choose --strategy simple --stop-on-fault
    """
    from p2pcards.arena.plan import Plan, TimeLimits
    from p2pcards.arena.scores.bounds import SPRT_GAMES_A_BATCH
    from p2pcards.arena.simulation import seated_entries
    from p2pcards_cli.console import language_for
    from p2pcards_cli.contests.running import RunOptions
    from p2pcards_cli.contests.simulation import run_simulation
    from p2pcards_cli.presets import rules_for_contest

    strategies = strategy or ["simple", "random"]
    if sprt and len(strategies) != 2:
        raise typer.BadParameter("it takes exactly two strategies.", param_hint="--sprt")
    if sprt_margin and not sprt:
        raise typer.BadParameter("it is for --sprt, so give that too.", param_hint="--sprt-margin")
    kind, chosen = rules_for_contest(game, preset, rule or ())
    entries = seated_entries(strategies, start_time)
    plan = Plan(
        game=kind.name,
        entries=entries,
        players=len(entries),
        games=games or (20_000 if sprt else 1000),
        rules=kind.settle_rules(len(entries), chosen),
        seed=seed,
        max_moves=max_moves,
        limits=TimeLimits(start_time, move_time, game_time, may_shorten=True),
        batch=batch or (SPRT_GAMES_A_BATCH if sprt else None),
        keep_records=records is not None,
        keep_transcripts=transcript is not None,
        stop_on_fault=stop_on_fault,
    )
    options = RunOptions(jobs, scheduler, transcript, as_json, language_for(lang))
    run_simulation(plan, options, records, (sprt_margin or 20.0) if sprt else None)

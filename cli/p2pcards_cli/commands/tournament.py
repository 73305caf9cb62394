"""`p2pcards tournament`."""

from pathlib import Path
from typing import Annotated

import typer

from p2pcards_cli.commands import contest_options as flags
from p2pcards_cli.commands.options import Lang, Preset, expand_home
from p2pcards_cli.commands.table_options import Rule


def tournament(
    game: flags.GameName = None,
    *,
    entry: Annotated[
        list[str],
        typer.Option(
            "--entry",
            metavar="NAME=STRATEGY",
            help="One for each entrant. A strategy is random, simple, strong, expert, expert:FILE, "
            "FILE.py:NAME, "
            "MODULE:NAME or exec:COMMAND.",
        ),
    ],
    players: Annotated[
        int, typer.Option("--players", metavar="N", min=2, max=48, help="The size of a table.")
    ] = 2,
    games: Annotated[
        int,
        typer.Option(
            "--games", metavar="N", min=1, max=10**9, help="How many each group of entries plays."
        ),
    ] = 120,
    gauntlet: Annotated[
        str | None,
        typer.Option(
            "--gauntlet", metavar="NAME", help="Play only this entry against all the others."
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            "--seed", metavar="S", help="It tells every card. Default: random, printed at the end."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            metavar="DIR",
            callback=expand_home,
            help="Keep the records, CSV files and report; resume or extend them.",
        ),
    ] = None,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
    preset: Preset = None,
    rule: Rule = None,
    max_moves: flags.MaxMoves = 10_000,
    start_time: flags.StartTime = 20.0,
    move_time: flags.MoveTime = 5.0,
    game_time: flags.GameTime = 120.0,
    batch: flags.BatchSize = None,
    stop_on_fault: flags.StopOnFault = False,
    transcript: flags.TranscriptFile = None,
    as_json: flags.AsJson = False,
    lang: Lang = None,
) -> None:
    """Rate named strategies in a round robin, with no network.

    Every group of entries that fills a table plays, and a fault forfeits the game. With --out,
    the same command resumes a run that was stopped. Once it is finished, give it more --games or
    another --entry, and only the games that are missing are played.

    \b
      p2pcards tournament burn --entry ann=ann.py:choose --entry "bo=exec:node bo.js" \\
          --entry house=simple --jobs 4 --out spring
      p2pcards tournament egyptian --players 3 --entry a=strong --entry b=simple --entry c=random
    """
    from p2pcards.arena.plan import Plan, TimeLimits
    from p2pcards.arena.tournament.entries import entry_named, named_entries
    from p2pcards_cli.console import language_for
    from p2pcards_cli.contests.running import RunOptions
    from p2pcards_cli.contests.tournament import run_tournament
    from p2pcards_cli.presets import rules_for_contest

    kind, chosen = rules_for_contest(game, preset, rule or ())
    rules = kind.settle_rules(players, chosen)
    entries = named_entries(entry, players, start_time)
    plan = Plan(
        game=kind.name,
        entries=entries,
        players=players,
        games=games,
        rules=rules,
        max_moves=max_moves,
        limits=TimeLimits(start_time, move_time, game_time),
        batch=batch,
        gauntlet=None if gauntlet is None else entry_named(gauntlet, entries),
        keep_records=out is not None,
        keep_transcripts=transcript is not None,
        stop_on_fault=stop_on_fault,
    )
    options = RunOptions(jobs, scheduler, transcript, as_json, language_for(lang))
    run_tournament(plan, options, seed, out)

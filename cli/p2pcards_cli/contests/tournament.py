"""Runs or resumes a tournament, and prints and keeps its results."""

import json
import secrets
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path

from p2pcards.arena.contest_log import ContestLog
from p2pcards.arena.game_files import RecordFolder, writing
from p2pcards.arena.plan import Plan
from p2pcards.arena.results import GameResult, PlayedGame
from p2pcards.arena.schedule import Schedule
from p2pcards.arena.spreadsheets import write_games, write_standings
from p2pcards.arena.totals import Totals
from p2pcards.arena.tournament import Standing, standings
from p2pcards.base import advice
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Text, Words, quoted
from p2pcards_cli.columns import in_columns
from p2pcards_cli.contests.report import report_page
from p2pcards_cli.contests.running import RunOptions, run_games
from p2pcards_cli.contests.simulation import run_in_words
from p2pcards_cli.contests.standings import cross_table_caption, cross_table_rows, standings_rows

_SEED_BITS = 53  # the most that every reader of JSON keeps exact
_RECORDS, _REPORT, _STANDINGS, _GAMES = "games", "report.html", "standings.csv", "games.csv"


def run_tournament(plan: Plan, options: RunOptions, seed: int | None, out: Path | None) -> None:
    """Without a `seed`, it takes that of the contest in `out`, or else draws one."""
    plan = replace(plan, seed=secrets.randbits(_SEED_BITS) if seed is None else seed)
    if out is None:
        _play(plan, options, None)
        return
    with closing(ContestLog(out)) as log:
        if begun := log.settings():
            seed = begun.seed if seed is None else seed
            plan = replace(plan, seed=seed, batch=plan.batch or begun.batch)
        else:
            _check_unused(out)
        log.begin(plan)
        _play(plan, options, log)


def _check_unused(out: Path) -> None:
    for name in (_RECORDS, _REPORT, _STANDINGS, _GAMES):
        if (out / name).exists():
            raise Problem(
                Words(
                    "{path} is in the way of a new contest. Move it, or give --out another folder.",
                    path=quoted(str(out / name), 200),
                )
            )


def _play(plan: Plan, options: RunOptions, log: ContestLog | None) -> None:
    totals, batch, skip = Totals(plan), list[GameResult](), 0
    games = Schedule(plan).games
    for results in log.batches(plan) if log else ():
        skip += 1
        for result in results:
            totals.add(result)
    if skip:
        options.warn(
            Words("Resuming after {done} of {games} games.", done=totals.games, games=games)
        )
    records = RecordFolder(log.folder / _RECORDS, plan, advice.GIVE_OTHER_CONTEST) if log else None

    def count(played: PlayedGame) -> None:
        batch.append(played.result)
        if played.ends_batch:
            if log:
                log.append(batch)
            for result in batch:
                totals.add(result)
            batch.clear()

    try:
        run_games(plan, options, totals, records, count, skip)
    except (KeyboardInterrupt, Problem):
        # The seed of a contest that may go on would tell the cards of the games to come.
        if totals.games:
            _print(standings(plan, totals), totals, None if log else plan.seed, options)
        if log:
            options.warn(Words("The same command resumes it."))
        raise
    ranked = standings(plan, totals)
    _print(ranked, totals, plan.seed, options)
    if log and records:
        write_standings(log.folder / _STANDINGS, ranked)
        write_games(log.folder / _GAMES, plan, chain.from_iterable(log.batches(plan)), records)
        with writing(report := log.folder / _REPORT):
            write_whole(report, report_page(plan, totals, ranked, options.language).encode())
        options.warn(Words("The report is {path}", path=report))


def _print(ranked: list[Standing], totals: Totals, seed: int | None, options: RunOptions) -> None:
    if options.as_json:
        result = {"seed": seed, "games": totals.games, "stopped": totals.stopped}
        entries = [_entry_json(row, ranked) for row in ranked]
        print(json.dumps(result | {"entries": entries}, separators=(",", ":")), flush=True)
        return
    language = options.language
    lines: list[Text] = [*in_columns(standings_rows(ranked), language, (0, *range(2, 9)))]
    lines += "", cross_table_caption()
    lines += in_columns(cross_table_rows(ranked), language, (0, *range(2, len(ranked) + 2)))
    lines += "", *run_in_words(totals, None)
    if seed is not None:
        lines.append(Words("Seed: {seed}", seed=seed))
    print(*map(language.say, lines), sep="\n", flush=True)


def _entry_json(row: Standing, ranked: list[Standing]) -> dict[str, object]:
    """No times, so that two runs of one contest print the same line."""
    (rating, low, high), totals = row.rating, row.totals
    against = {other.name: row.share_against(other) for other in ranked}
    return {
        "name": row.name,
        "rating": rating,
        "low": low,
        "high": high,
        "games": totals.games,
        "wins": totals.wins,
        "forfeits": totals.forfeits,
        "faults": totals.faults,
        "against": {name: round(share, 4) for name, share in against.items() if share is not None},
    }

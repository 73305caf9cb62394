"""Runs a tournament, and prints its results."""

import json
from pathlib import Path

from p2pcards.arena.plan import Plan, Schedule
from p2pcards.arena.scores.totals import Totals
from p2pcards.arena.tournament.standings import Standing, standings
from p2pcards.arena.tournament.tournament import open_tournament
from p2pcards.base.words import Problem, Text, Words
from p2pcards_cli.columns import in_columns
from p2pcards_cli.contests.report import (
    cross_table_caption,
    cross_table_rows,
    report_page,
    standings_rows,
)
from p2pcards_cli.contests.running import RunOptions, run_games
from p2pcards_cli.contests.simulation import run_in_words


def run_tournament(plan: Plan, options: RunOptions, seed: int | None, out: Path | None) -> None:
    with open_tournament(plan, seed, out) as tournament:
        plan, totals = tournament.plan, tournament.totals
        if tournament.batches_done:
            games = Schedule(plan).games
            options.warn(
                Words("Resuming after {done} of {games} games.", done=totals.games, games=games)
            )
        try:
            run_games(
                plan, options, totals, tournament.records, tournament.add, tournament.batches_done
            )
        except (KeyboardInterrupt, Problem):
            # The seed of a contest that may go on would tell the cards of the games to come.
            if totals.games:
                _print(standings(plan, totals), totals, None if out else plan.seed, options)
            if out:
                options.warn(Words("The same command resumes it."))
            raise
        ranked = standings(plan, totals)
        _print(ranked, totals, plan.seed, options)
        if out:
            page = report_page(plan, totals, ranked, options.language)
            options.warn(Words("The report is {path}", path=tournament.write_files(ranked, page)))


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
    """Describe an entry without its times, so that two runs of one contest print the same line."""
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

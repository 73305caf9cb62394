"""Runs a tournament, and prints its results."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from p2pcards.arena.plan import Plan, Schedule
from p2pcards.arena.scores.totals import Totals
from p2pcards.arena.tournament.standings import Standing, standings
from p2pcards.arena.tournament.tournament import Tournament, open_tournament
from p2pcards.base.words import Problem, Text, Words
from p2pcards_cli.columns import in_columns
from p2pcards_cli.contests.report import (
    cross_table_caption,
    cross_table_rows,
    report_page,
    standings_rows,
    unhashed_note,
)
from p2pcards_cli.contests.running import RunOptions, run_games
from p2pcards_cli.contests.simulation import run_in_words


def run_tournament(wanted: Plan, options: RunOptions, seed: int | None, out: Path | None) -> None:
    with open_tournament(wanted, seed, out) as tournament:
        plan, totals = tournament.plan, tournament.totals
        for words in _where_it_stands(tournament):
            options.warn(words)
        seeds = [each.plan.seed for each in tournament.rounds]
        try:
            if not tournament.is_finished:
                done = tournament.batches_done
                run_games(plan, options, totals, tournament.records, tournament.add, done)
        except (KeyboardInterrupt, Problem):
            # The seed of a round that may go on would tell the cards of the games to come.
            if totals.games:
                told = [*seeds[:-1], None] if out else seeds
                _print(standings(plan, totals), totals, told, options)
            if out:
                options.warn(Words("The same command resumes it."))
            raise
        ranked = standings(plan, totals)
        _print(ranked, totals, seeds, options)
        if out:
            page = report_page(tournament, ranked, options.language)
            options.warn(Words("The report is {path}", path=tournament.write_files(ranked, page)))


def _where_it_stands(tournament: Tournament) -> Iterator[Words]:
    done, games = tournament.totals.games, Schedule(tournament.plan).end
    if tournament.batches_done or tournament.is_finished:
        yield Words("Resuming after {done} of {games} games.", done=done, games=games)
    elif done:
        yield Words(
            "Round {number} adds {more} games to the {done} so far.",
            number=len(tournament.rounds),
            more=games - done,
            done=done,
        )
    yield from unhashed_note(tournament)


def _print(
    ranked: list[Standing], totals: Totals, seeds: Sequence[int | None], options: RunOptions
) -> None:
    if options.as_json:
        result = {"seed": seeds[-1], "games": totals.games, "stopped": totals.stopped}
        details = {"entries": [_entry_json(row, ranked) for row in ranked], "seeds": seeds}
        print(json.dumps(result | details, separators=(",", ":")), flush=True)
        return
    language = options.language
    lines: list[Text] = [*in_columns(standings_rows(ranked), language, (0, *range(2, 9)))]
    lines += "", cross_table_caption()
    lines += in_columns(cross_table_rows(ranked), language, (0, *range(2, len(ranked) + 2)))
    lines += "", *run_in_words(totals, None)
    for number, seed in enumerate(seeds, 1):
        if seed is not None:
            of_round = Words("Seed of round {number}: {seed}", number=number, seed=seed)
            lines.append(of_round if len(seeds) > 1 else Words("Seed: {seed}", seed=seed))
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

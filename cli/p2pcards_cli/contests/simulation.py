"""Runs a simulation, and prints its results."""

import json
import time
from pathlib import Path

from p2pcards.arena.files import RecordFolder
from p2pcards.arena.plan import Plan
from p2pcards.arena.results import PlayedGame
from p2pcards.arena.scores.bounds import SprtVerdict, sprt_verdict
from p2pcards.arena.scores.totals import Totals
from p2pcards.arena.simulation import label_of, summary
from p2pcards.base import advice
from p2pcards.base.words import Text, Words
from p2pcards.client.language import Language
from p2pcards_cli.columns import in_columns
from p2pcards_cli.contests.running import RunOptions, run_games

_MOST_LABEL_CHARS = 30


def run_simulation(
    plan: Plan, options: RunOptions, folder: Path | None, margin_elo: float | None
) -> None:
    """Play and print a match. With a margin, stop once the sequential test has a verdict."""
    records = RecordFolder(folder, plan, advice.GIVE_OTHER_RECORDS) if folder else None
    totals, began = Totals(plan), time.perf_counter()
    verdict: SprtVerdict | None = None

    def count(played: PlayedGame) -> bool:
        nonlocal verdict
        totals.add(played.result)
        if margin_elo and totals.is_balanced:
            verdict = sprt_verdict(totals.entries[0].points_by_deal[0, 1], margin_elo)
        return verdict is not None

    is_interrupted = False
    try:
        run_games(plan, options, totals, records, count)
    except KeyboardInterrupt:
        is_interrupted = True
        raise
    finally:
        seconds = time.perf_counter() - began
        if options.as_json and (totals.games or is_interrupted):
            tested = {"sprt": {"verdict": verdict, "margin": margin_elo}} if margin_elo else {}
            result = summary(plan, totals, seconds) | tested
            print(json.dumps(result, separators=(",", ":")), flush=True)
        elif totals.games:
            _print_table(plan, totals, seconds, options.language)
            if margin_elo:
                print(options.language.say(_verdict_words(plan, verdict, margin_elo)))


def _print_table(plan: Plan, totals: Totals, seconds: float, language: Language) -> None:
    headings = Words("Strategy"), Words("Wins"), Words("Win rate"), Words("95% bounds")
    rows: list[tuple[Text, ...]] = [(*headings, Words("Faults"), Words("Forfeits"))]
    for index, total in enumerate(totals.entries):
        low, high = totals.win_bounds(index)
        rate = f"{total.wins / totals.games:.1%}", f"{low:.1%} - {high:.1%}"
        counts = f"{total.faults:,}", f"{total.forfeits:,}"
        rows.append((_label(plan, index), f"{total.wins:,}", *rate, *counts))
    print(*in_columns(rows, language, right=range(1, 6)), sep="\n")
    for words in run_in_words(totals, seconds):
        print(language.say(words))


def _label(plan: Plan, entry: int) -> str:
    """Shorten a strategy's name to its end, which has the file or the function."""
    label = " ".join(label_of(plan.entries[entry].strategy).split())
    return label if len(label) <= _MOST_LABEL_CHARS else "..." + label[3 - _MOST_LABEL_CHARS :]


def run_in_words(totals: Totals, seconds: float | None) -> list[Words]:
    """Sum up all the games in a few sentences."""
    games, moves = f"{totals.games:,}", f"{totals.moves:,}"
    if seconds is None:
        said = [Words("Games: {games}. Moves: {moves}.", games=games, moves=moves)]
    else:
        said = [
            Words(
                "Games: {games}. Moves: {moves}, in {seconds} s.",
                games=games,
                moves=moves,
                seconds=f"{seconds:.1f}",
            )
        ]
    if totals.stopped:
        said.append(
            Words(
                "Games stopped at the limit of moves, and placed by cards: {count}.",
                count=f"{totals.stopped:,}",
            )
        )
    if unwon := totals.games - sum(entry.wins for entry in totals.entries):
        said.append(
            Words(
                "Games with a shared first place or with all at fault, which is no win: {count}.",
                count=f"{unwon:,}",
            )
        )
    return said


def _verdict_words(plan: Plan, verdict: SprtVerdict | None, margin_elo: float) -> Words:
    if verdict is None:
        return Words("It is not yet clear which is stronger. Play more games.")
    if verdict == "even":
        return Words("Neither is stronger by {margin} Elo or more.", margin=f"{margin_elo:g}")
    return Words("{strategy} is stronger.", strategy=_label(plan, int(verdict == "second")))

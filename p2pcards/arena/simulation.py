"""Plays a match in which every strategy has a seat."""

import logging
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from numbers import Integral
from typing import SupportsIndex

from p2pcards.arena.plan import Entry, Plan, TimeLimits
from p2pcards.arena.play.workers import play_games
from p2pcards.arena.scores.totals import Totals
from p2pcards.base import advice
from p2pcards.base.words import Words, quoted
from p2pcards.bots.core.turn import Strategy
from p2pcards.bots.process.calling import name_given_to
from p2pcards.bots.process.loading import BadStrategy, check_strategy
from p2pcards.games.catalog import find_typed_game
from p2pcards.games.game import Json
from p2pcards.games.records import MAX_MOVES

_log = logging.getLogger(__name__)


def simulate(
    game: str,
    strategies: Sequence[str | Strategy] = ("simple", "random"),
    *,
    games: int = 1000,
    seed: int = 0,
    rules: Mapping[str, int | bool | str] | None = None,
    max_moves: int = 10_000,
    jobs: int = 1,
) -> Json:
    """Play strategies against each other, and return what `p2pcards simulate --json` prints.

    A strategy is a name, or a function of a Turn. With one job a function runs in this process,
    with no time limit, and each game has a deal of its own. With more, call this under
    `if __name__ == "__main__":`. Faults are logged as warnings.

    Raises BadRules, and ValueError for any other wrong argument.
    """
    games = _whole_number("games", games, 1, 10**9)
    max_moves = _whole_number("max_moves", max_moves, 0, MAX_MOVES - 1)
    jobs = _whole_number("jobs", jobs, 1, 1024)
    if not isinstance(seed, SupportsIndex):  # or None would be one fixed seed, and not a new one
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        raise ValueError("Give a list of strategies, one for each seat.")
    kind = find_typed_game(game)
    entries = seated_entries([name_given_to(each) or each for each in strategies])
    plan = Plan(
        game=kind.name,
        entries=entries,
        players=len(entries),
        games=games,
        rules=kind.settle_rules(len(entries), {} if rules is None else rules),
        seed=seed,
        max_moves=max_moves,
        limits=TimeLimits(may_shorten=True),
        # A function in this process is never started afresh, so it could remember a deal.
        repeats_deals=jobs > 1 or not any(callable(entry.strategy) for entry in entries),
    )
    totals, began = Totals(plan), time.perf_counter()
    with closing(play_games(plan, jobs)) as results:
        for played in results:
            totals.add(played.result)
            for report in totals.new_reports(played):
                _log.warning("%s", report.words)
    return summary(plan, totals, time.perf_counter() - began)


def _whole_number(name: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
    return int(value)


def seated_entries(strategies: Sequence[str | Strategy], start_s: float = 0) -> tuple[Entry, ...]:
    """Check each strategy and give it a short name of its own. Raises BadStrategy."""
    for strategy in strategies:
        if not (isinstance(strategy, str) or callable(strategy)):
            raise BadStrategy(
                Words("A strategy is a name or a function, not {found}.", found=quoted(strategy))
            )
    texts = dict.fromkeys(each for each in strategies if isinstance(each, str))
    code = {text: check_strategy(text, start_s) for text in texts}
    if len(strategies) == 1:
        raise BadStrategy(Words("A game needs an opponent. {advice}", advice=advice.ADD_STRATEGY))
    labels = map(label_of, strategies)
    names = ["exec" if s.startswith("exec:") else s.rpartition(":")[2][:20] for s in labels]
    names = [name if names.count(name) == 1 else f"{name} {n}" for n, name in enumerate(names, 1)]
    return tuple(
        Entry(name, strategy, code[strategy] if isinstance(strategy, str) else ())
        for name, strategy in zip(names, strategies, strict=True)
    )


def label_of(strategy: str | Strategy) -> str:
    if isinstance(strategy, str):
        return strategy
    return getattr(strategy, "__name__", type(strategy).__name__)


def summary(plan: Plan, totals: Totals, seconds: float) -> Json:
    rows = []
    for index, (entry, total) in enumerate(zip(plan.entries, totals.entries, strict=True)):
        low, high = (round(bound, 4) for bound in totals.win_bounds(index))
        rows.append(
            {"strategy": label_of(entry.strategy), "wins": total.wins, "low": low, "high": high}
            | {"faults": total.faults, "forfeits": total.forfeits}
        )
    return {
        "games": totals.games,
        "moves": totals.moves,
        "stopped": totals.stopped,
        "seconds": round(seconds, 4),
        "strategies": rows,
    }

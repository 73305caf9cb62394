"""Shows a simulation as it runs, keeps its records and prints its results."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from p2pcards.arena.series import Plan
from p2pcards.arena.simulation import simulate
from p2pcards.arena.totals import Totals, wilson
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Words, quoted
from p2pcards.client.language import Language


def run_simulation(
    plan: Plan,
    games: int,
    jobs: int,
    scheduler: str | None,
    folder: Path | None,
    as_json: bool,
    language: Language,
) -> None:
    say = language.say
    if folder:
        with _writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
    total = Totals.empty(len(plan.strategies))
    began = time.perf_counter()
    finished = False
    try:
        with _progress(games) as advance, closing(simulate(plan, games, jobs, scheduler)) as work:
            for batch in work:
                for kind, cause in batch.causes.items():
                    if kind not in total.causes:
                        print(say(cause), file=sys.stderr)
                if folder:
                    _keep_records(batch, folder, plan.game, digits=len(str(games)))
                total.add(batch)
                advance(batch.games)
        finished = True
    except KeyboardInterrupt:
        finished = True
        stopped = Words("Stopped after {done} of {games} games.", done=total.games, games=games)
        print(say(stopped), file=sys.stderr)
        raise
    finally:
        if finished or total.games:
            seconds = time.perf_counter() - began
            if as_json:
                _print_json(plan, total, seconds)
            else:
                _print_table(plan, total, seconds, language)


def _keep_records(batch: Totals, folder: Path, game: str, digits: int) -> None:
    with _writing(folder):
        for number, text in batch.records.items():
            path = folder / f"{game}-{number + 1:0{digits}}.jsonl"
            write_whole(path, text.encode(), sync=False)  # its seed can make it again


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(
            Words(
                "Cannot write records in {folder}: {why}. Give --records another folder.",
                folder=quoted(str(folder), 200),
                why=error.strerror,
            )
        ) from None


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=games)
        yield lambda done: progress.advance(task, done)


def _print_json(plan: Plan, total: Totals, seconds: float) -> None:
    rows = []
    for strategy, wins, faults in zip(plan.strategies, total.wins, total.faults, strict=True):
        low, high = (round(bound, 4) for bound in wilson(wins, total.games))
        rows.append(
            {"strategy": strategy, "wins": wins, "low": low, "high": high, "faults": faults}
        )
    result = {"games": total.games, "moves": total.moves, "seconds": round(seconds, 4)}
    print(json.dumps(result | {"strategies": rows}, separators=(",", ":")), flush=True)


def _print_table(plan: Plan, total: Totals, seconds: float, language: Language) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    say = language.say
    table = Table(box=None, pad_edge=False)
    table.add_column(say(Words("Strategy")), overflow="fold")
    for heading in (Words("Wins"), Words("Win rate"), Words("95% bounds"), Words("Faults")):
        table.add_column(say(heading), justify="right", no_wrap=True)
    for strategy, wins, faults in zip(plan.strategies, total.wins, total.faults, strict=True):
        low, high = wilson(wins, total.games)
        table.add_row(
            Text("".join(char if char.isprintable() else "?" for char in strategy)),
            *(f"{wins:,}", f"{wins / (total.games or 1):.1%}", f"{low:.1%} - {high:.1%}"),
            f"{faults:,}",
        )
    Console().print(table)
    summary = Words(
        "Games: {games}. Moves: {moves}, in {seconds} s.",
        games=f"{total.games:,}",
        moves=f"{total.moves:,}",
        seconds=f"{seconds:.1f}",
    )
    print(say(summary))
    if shared := total.games - sum(total.wins):
        print(
            say(Words("Games with a shared first place, which is no win: {count}.", count=shared))
        )

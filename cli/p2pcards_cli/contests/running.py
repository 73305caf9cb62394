"""Runs the games of a simulation or a tournament, showing progress and faults and keeping files."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from p2pcards.arena.files import RecordFolder, Transcript, writing
from p2pcards.arena.plan import Plan, Schedule
from p2pcards.arena.play.workers import play_games
from p2pcards.arena.results import PlayedGame
from p2pcards.arena.scores.totals import Totals
from p2pcards.base import advice
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Text, Words
from p2pcards.client.language import Language
from p2pcards.store.home import data_folder

FAULT_FILE = "fault.jsonl"
_PROGRESS_LINE_S = 60.0


@dataclass(frozen=True, slots=True)
class RunOptions:
    jobs: int
    scheduler: str | None
    transcript: Path | None
    as_json: bool
    language: Language

    def warn(self, text: Text) -> None:
        print(self.language.say(text), file=sys.stderr)


def run_games(
    plan: Plan,
    options: RunOptions,
    totals: Totals,
    records: RecordFolder | None,
    count: Callable[[PlayedGame], bool | None],
    skip: int = 0,
) -> None:
    """Give each game to `count`, until that returns True. `totals` has the `skip` batches."""
    games = Schedule(plan).end
    with ExitStack() as stack:
        transcript = options.transcript and stack.enter_context(
            closing(Transcript(options.transcript))
        )
        advance = stack.enter_context(_progress(totals.games, games, options))
        results = stack.enter_context(
            closing(play_games(plan, options.jobs, options.scheduler, skip))
        )
        try:
            for played in results:
                for report in totals.new_reports(played):
                    options.warn(report.words)
                if records:
                    records.keep(played)
                if transcript:
                    transcript.keep(played)
                is_enough = count(played)
                advance()
                if plan.stop_on_fault and played.result.has_fault:
                    raise _stopped_at(played, records)
                if is_enough:
                    return
        except KeyboardInterrupt:
            options.warn(
                Words("Stopped after {done} of {games} games.", done=totals.games, games=games)
            )
            raise


@contextmanager
def _progress(before: int, games: int, options: RunOptions) -> Iterator[Callable[[], None]]:
    """Yield what to call after each game. A terminal gets a bar, and a log a line a minute."""
    columns = BarColumn(30), TextColumn("{task.description}")
    bar = Progress(*columns, console=Console(stderr=True, soft_wrap=True), transient=True)
    words = Words("{done} of {games} games", done=f"{before:,}", games=f"{games:,}")
    task = bar.add_task(options.language.say(words), total=games, completed=before)
    has_bar = sys.stderr.isatty()
    done, began, told_at = before, monotonic(), monotonic()

    def advance() -> None:
        nonlocal done, told_at
        done, now = done + 1, monotonic()
        if not has_bar and now - told_at < _PROGRESS_LINE_S:
            return
        told_at = now
        # Rich's estimate goes by the last half minute, but some groups are far slower than others.
        left_s = (now - began) / (done - before) * (games - done)
        words = Words(
            "{done} of {games} games, {left} left",
            done=f"{done:,}",
            games=f"{games:,}",
            left=timedelta(seconds=round(min(left_s, 1e12))),
        )
        if has_bar:
            bar.update(task, completed=done, description=options.language.say(words))
        else:
            options.warn(words)

    with bar if has_bar else nullcontext():
        yield advance


def _stopped_at(played: PlayedGame, records: RecordFolder | None) -> Problem:
    if records:
        path = records.path_of(played.result.number)
    else:
        with writing(path := data_folder() / FAULT_FILE, advice.GIVE_OTHER_RECORDS):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, (played.record or "").encode())
    return Problem(
        Words(
            "Stopped at a fault in game {number}. To try that move again: "
            'p2pcards ask "{path}" --strategy STRATEGY',
            number=played.result.number + 1,
            path=path,
        )
    )

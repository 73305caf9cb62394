"""What a simulation and a tournament both do as they run: progress, faults and files."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from p2pcards.arena.executors import play_games
from p2pcards.arena.game_files import RecordFolder, Transcript, writing
from p2pcards.arena.plan import Plan
from p2pcards.arena.results import PlayedGame
from p2pcards.arena.schedule import Schedule
from p2pcards.arena.totals import Totals
from p2pcards.base import advice
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Text, Words
from p2pcards.client.language import Language
from p2pcards.store.home import data_folder
from p2pcards_cli.contests.progress import progress

FAULT_FILE = "fault.jsonl"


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
    games = Schedule(plan).games
    with ExitStack() as stack:
        transcript = options.transcript and stack.enter_context(
            closing(Transcript(options.transcript))
        )
        advance = stack.enter_context(progress(totals.games, games, options.language))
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

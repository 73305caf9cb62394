"""Runs `train`, showing its progress and the curve of its strength."""

import sys
from contextlib import closing, nullcontext
from datetime import timedelta
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from p2pcards.base.words import Problem, Words
from p2pcards.bots.core.learning import Point, Table
from p2pcards.client.language import Language
from p2pcards.rl.catalog import training_run

_BAR_CELLS = 40


def run_training(
    path: Path, table: Table | None, seconds: float, jobs: int, language: Language
) -> None:
    try:
        run = training_run(path, table)
    except ModuleNotFoundError as missing:
        raise Problem(
            Words('train needs {name}. Install p2pcards with its "rl" extra.', name=missing.name)
        ) from None

    def say(words: Words) -> None:
        print(language.say(words), flush=True)

    say(Words("Time, games played, and the share of simple's seats that it beats:"))
    for point in run.curve:
        print(_curve_line(point))
    if run.curve and run.curve[-1].seconds >= seconds:
        say(Words("{path} has had its time already. Raise --minutes to go on.", path=str(path)))
        return
    bar = Progress(
        BarColumn(30),
        TextColumn("{task.description}"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    task = bar.add_task(language.say(Words("Compiling, which is slow only once")), total=seconds)
    try:
        with (
            bar if sys.stderr.isatty() else nullcontext(),
            closing(run.train(seconds, jobs)) as steps,
        ):
            for step in steps:
                left = Words("{left} left", left=_clock(max(0, seconds - step.seconds)))
                bar.update(task, completed=step.seconds, description=language.say(left))
                if step.saved:
                    print(_curve_line(step.saved), flush=True)
    except KeyboardInterrupt:
        say(Words("Stopped. The same command goes on from the last line above."))
        raise
    # A bare word after `expert:` would be the name of a function.
    file = f"./{path}" if str(path).isidentifier() else str(path)
    say(Words("Done. To play with it: --strategy expert:{file}", file=file))


def _curve_line(point: Point) -> str:
    bar = "#" * round(point.strength * _BAR_CELLS)
    return f"{_clock(point.seconds):>8}  {point.games:>11,}  {point.strength:6.1%}  {bar}"


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))

"""The options that `simulate` and `tournament` share."""

import math
from pathlib import Path
from typing import Annotated

import typer

from p2pcards_cli.commands.options import expand_home, game_names


def a_number(value: float | None) -> float | None:
    if value is not None and math.isnan(value):  # which passes every test of range
        raise typer.BadParameter("nan is not a number.")
    return value


def _seconds(*names: str, explained: str) -> object:
    return typer.Option(
        *names, metavar="SECONDS", min=0.1, max=86_400, callback=a_number, help=explained
    )


def built_in_names() -> list[str]:
    return ["random", "simple", "strong", "expert"]


GameName = Annotated[
    str | None,
    typer.Argument(
        metavar="GAME",
        autocompletion=game_names,
        help="A game or a preset. With --preset it may be left out.",
        show_default=False,
    ),
]
Jobs = Annotated[
    int, typer.Option("--jobs", metavar="J", min=1, max=1024, help="Processes to play in.")
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead."),
]
MaxMoves = Annotated[
    int,
    typer.Option("--max-moves", metavar="N", min=0, max=199_999, help="Stop a game after N moves."),
]
StartTime = Annotated[
    float, _seconds("--start-time", explained="How long a bot's process may take to start.")
]
MoveTime = Annotated[
    float, _seconds("--move-time", "--stand-in", explained="How long a bot may take over one move.")
]
GameTime = Annotated[
    float | None, _seconds("--game-time", explained="How long a bot may think in one game.")
]
BatchSize = Annotated[
    int | None,
    typer.Option(
        "--batch",
        metavar="N",
        min=1,
        max=250,
        help="Games that a bot's process plays before it is restarted. Default: by --games.",
    ),
]
SprtMargin = Annotated[
    float | None,
    typer.Option(
        "--sprt-margin",
        metavar="ELO",
        min=1,
        max=400,
        callback=a_number,
        help="The least lead that --sprt is to find. Default: 20.",
    ),
]
StopOnFault = Annotated[
    bool,
    typer.Option("--stop-on-fault", help="Stop after the first game with a fault, and keep it."),
]
TranscriptFile = Annotated[
    Path | None,
    typer.Option(
        "--transcript",
        metavar="FILE",
        callback=expand_home,
        help="Write each line to and from the bots.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

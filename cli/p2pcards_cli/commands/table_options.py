"""Options of the commands that go to a table."""

from pathlib import Path
from typing import Annotated

import typer

from p2pcards_cli.commands.options import expand_one_file, game_names

GameName = Annotated[
    str | None,
    typer.Argument(
        metavar="[GAME]",
        autocompletion=game_names,
        help="A game or a preset. Default: the table's game, or the first in `p2pcards rules`.",
        show_default=False,
    ),
]

Table = Annotated[
    str | None,
    typer.Option(
        "--table",
        metavar="NAME",
        help="Peers that name one table meet there. Default: party, or the one at --connect.",
    ),
]
Name = Annotated[
    str | None,
    typer.Option(
        "--name",
        metavar="NAME",
        help="For this run only. Default: the one you first gave, or your login.",
    ),
]
Code = Annotated[
    str | None,
    typer.Option("--code", metavar="WORDS", help="Only peers with this code may sit or watch."),
]
Connect = Annotated[
    list[str] | None,
    typer.Option(
        "--connect",
        metavar="HOST[:PORT]",
        help="Reach the table through one of its peers, with no discovery. Repeatable.",
    ),
]
Port = Annotated[
    int | None,
    typer.Option(
        "--port",
        metavar="N",
        min=0,
        max=65535,
        help="Listen here. Default: 47620, or any free port if that is taken.",
    ),
]
NoDiscovery = Annotated[bool, typer.Option("--no-discovery", help="Neither advertise nor browse.")]
Interface = Annotated[
    str | None,
    typer.Option(
        "--interface",
        metavar="ADDRESS",
        envvar="P2PCARDS_INTERFACE",
        help="Listen, advertise and browse only at this address. Default: every interface.",
    ),
]
Web = Annotated[
    bool, typer.Option("--web", help="Serve seats to phones and other browsers from this machine.")
]

Players = Annotated[
    int | None,
    typer.Option(
        "--players",
        metavar="N",
        help="Start as soon as N seats are filled, bots included. Default: when all are ready.",
    ),
]
Bots = Annotated[
    int | None, typer.Option("--bots", metavar="N", help="Fill N seats with built-in bots.")
]
Level = Annotated[
    str,
    typer.Option(
        "--level",
        metavar="easy|medium|hard|expert",
        autocompletion=lambda: ["easy", "medium", "hard", "expert"],
        help="How well the bots of --bots play.",
    ),
]
Rule = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="KEY=VALUE", help="A setting: see `p2pcards rules`. Repeatable."
    ),
]
Pace = Annotated[
    int | None,
    typer.Option(
        "--pace",
        metavar="MS",
        help="The least time that a flipped card shows. 0 removes every wait. Default: 700.",
    ),
]
Quicken = Annotated[
    bool | None, typer.Option("--quicken/--no-quicken", help="Raise the pace from pile to pile.")
]
Practice = Annotated[
    bool | None, typer.Option("--practice/--no-practice", help="Point out each chance to tap.")
]
Hints = Annotated[
    bool | None,
    typer.Option(
        "--hints/--no-hints", help="Suggest a move, and mark the cards that fit. Default: hints."
    ),
]
StandIn = Annotated[
    float | None,
    typer.Option(
        "--stand-in",
        metavar="SECONDS",
        help="How long to wait for a player who is gone before a bot plays for them. Default: 30.",
    ),
]
TurnTimer = Annotated[
    float | None,
    typer.Option(
        "--turn-timer", metavar="SECONDS", help="A bot makes any move that takes longer than this."
    ),
]
MaxMoves = Annotated[
    int | None,
    typer.Option("--max-moves", metavar="N", help="Stop the game after N moves. Default: 10000."),
]
Minutes = Annotated[
    float | None,
    typer.Option(
        "--minutes", metavar="N", help="Stop each game after N minutes. Places then go by cards."
    ),
]
FirstTo = Annotated[
    int | None, typer.Option("--first-to", metavar="N", help="The evening is won at N points.")
]
From = Annotated[
    Path | None,
    typer.Option("--from", metavar="FILE", callback=expand_one_file, help="Play on from a record."),
]
RecordFile = Annotated[
    Path | None,
    typer.Option("--record", metavar="FILE", help="Also write the latest finished game here."),
]
Log = Annotated[
    Path | None,
    typer.Option(
        "--log", metavar="FILE", envvar="P2PCARDS_LOG", help="Append a log, for a bug report."
    ),
]
JsonEvents = Annotated[bool, typer.Option("--json", help="Print events, one JSON object a line.")]
Games = Annotated[
    int | None, typer.Option("--games", metavar="N", min=1, help="Leave after N games.")
]
Bell = Annotated[bool, typer.Option("--bell/--no-bell", help="Ring when it is your turn.")]

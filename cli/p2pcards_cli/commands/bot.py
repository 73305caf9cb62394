"""`p2pcards bot`."""

from typing import Annotated, Literal

import typer

from p2pcards_cli.commands import table_options as flags
from p2pcards_cli.commands.options import Ascii, Lang, Preset

Strategy = Annotated[
    str,
    typer.Option(
        "--strategy",
        metavar="S",
        autocompletion=lambda: ["random", "simple", "strong"],
        help="random, simple, strong, expert, expert:FILE, "
        "FILE.py:NAME, MODULE:NAME or exec:COMMAND.",
    ),
]
BotGames = Annotated[
    int | None,
    typer.Option(
        "--games",
        metavar="N",
        min=1,
        help="Leave after N games. Default: 1, or with --first-to when the evening is won.",
    ),
]
Reaction = Annotated[
    Literal["easy", "medium", "hard", "none"] | None,
    typer.Option(
        "--reaction",
        case_sensitive=False,
        help="The least time that it takes over a move, as a built-in bot of this level would. "
        "Default: medium if a person is seated and the pace is not 0.",
    ),
]


def bot(
    game: flags.GameName = None,
    table: flags.Table = None,
    name: flags.Name = None,
    strategy: Strategy = "simple",
    reaction: Reaction = None,
    games: BotGames = None,
    as_json: flags.JsonEvents = False,
    players: flags.Players = None,
    bots: flags.Bots = None,
    level: flags.Level = "medium",
    preset: Preset = None,
    rule: flags.Rule = None,
    pace: flags.Pace = None,
    quicken: flags.Quicken = None,
    practice: flags.Practice = None,
    hints: flags.Hints = None,
    stand_in: flags.StandIn = None,
    turn_timer: flags.TurnTimer = None,
    max_moves: flags.MaxMoves = None,
    minutes: flags.Minutes = None,
    first_to: flags.FirstTo = None,
    from_file: flags.From = None,
    record: flags.RecordFile = None,
    code: flags.Code = None,
    connect: flags.Connect = None,
    port: flags.Port = None,
    no_discovery: flags.NoDiscovery = False,
    interface: flags.Interface = None,
    web: flags.Web = False,
    log: flags.Log = None,
    ascii_only: Ascii = False,
    lang: Lang = None,
) -> None:
    """Sit a bot down at the table on this LAN, or open it.

    \b
    Examples:
      p2pcards bot --strategy strong --games 5
      p2pcards bot egyptian --players 3 --pace 0 --json
      p2pcards bot --strategy my_bot.py:choose --bots 1 --record last.jsonl
      p2pcards bot --strategy "exec:node my_bot.js"
    """
    from p2pcards.bots.process.loading import check_strategy
    from p2pcards.peer.peer import PeerSetup
    from p2pcards.table.local_player import LocalPlayer
    from p2pcards_cli import STARTED_AT
    from p2pcards_cli.console import language_for
    from p2pcards_cli.diagnostics import start_log
    from p2pcards_cli.headless import run_headless
    from p2pcards_cli.peer_setup import Timing, TypedOptions, checked_record_path, network_for
    from p2pcards_cli.web import with_web

    network = network_for(table, code, connect, port, no_discovery, interface)
    timing = Timing(pace, quicken, stand_in, turn_timer, max_moves, minutes, first_to)
    typed = TypedOptions(
        game, preset, players, bots, level, rule, practice, hints, from_file, timing
    )
    set_up = typed.set_up()
    check_strategy(strategy)
    until_won = bool(first_to) and games is None
    games = None if until_won else games or 1
    player = LocalPlayer(
        name or "",
        "bot",
        set_up.options,
        games,
        STARTED_AT,
        other_rules=set_up.other_rules,
        until_won=until_won,
    )
    setup = PeerSetup(network, player, strategy, checked_record_path(record), reaction)
    setup = with_web(setup, at_once=web)
    start_log(log)
    run_headless(setup, language_for(lang), as_json=as_json, ascii_only=ascii_only)

"""`p2pcards play`."""

from p2pcards_cli.commands import table_options as flags
from p2pcards_cli.commands.options import Ascii, Lang, Plain, Preset


def play(
    game: flags.GameName = None,
    table: flags.Table = None,
    name: flags.Name = None,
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
    games: flags.Games = None,
    code: flags.Code = None,
    connect: flags.Connect = None,
    port: flags.Port = None,
    no_discovery: flags.NoDiscovery = False,
    interface: flags.Interface = None,
    web: flags.Web = False,
    log: flags.Log = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    bell: flags.Bell = True,
    lang: Lang = None,
) -> None:
    """Sit down at the table on this LAN, or open it.

    Whoever opens a table sets its options. After a crash, the same command takes your seat back.

    \b
    Examples:
      p2pcards play
      p2pcards play egyptian --bots 2 --level easy --practice
      p2pcards play shithead
      p2pcards play --preset last
      p2pcards play burn --rule two_hands=true --rule blind=4
      p2pcards play --minutes 10 --first-to 15
      p2pcards play --table kitchen --code "purple monkey"
      p2pcards play --connect 192.168.1.20
    """
    from p2pcards.peer.peer import PeerSetup
    from p2pcards.table.local_player import LocalPlayer
    from p2pcards_cli import STARTED_AT
    from p2pcards_cli.console import language_for
    from p2pcards_cli.diagnostics import start_log
    from p2pcards_cli.frontend import run_frontend
    from p2pcards_cli.peer_setup import Timing, TypedOptions, checked_record_path, network_for
    from p2pcards_cli.web import with_web

    network = network_for(table, code, connect, port, no_discovery, interface)
    timing = Timing(pace, quicken, stand_in, turn_timer, max_moves, minutes, first_to)
    typed = TypedOptions(
        game, preset, players, bots, level, rule, practice, hints, from_file, timing
    )
    set_up = typed.set_up()
    player = LocalPlayer(
        name or "", "person", set_up.options, games, STARTED_AT, other_rules=set_up.other_rules
    )
    setup = PeerSetup(network, player, record_to=checked_record_path(record))
    setup = with_web(setup, at_once=web)
    start_log(log)
    run_frontend(setup, language_for(lang), plain=plain, ascii_only=ascii_only, bell=bell)

"""`p2pcards watch`."""

from p2pcards_cli.commands import table_options as flags
from p2pcards_cli.commands.options import Ascii, Lang, Plain


def watch(
    table: flags.Table = None,
    name: flags.Name = None,
    games: flags.Games = None,
    record: flags.RecordFile = None,
    as_json: flags.JsonEvents = False,
    code: flags.Code = None,
    connect: flags.Connect = None,
    port: flags.Port = None,
    no_discovery: flags.NoDiscovery = False,
    interface: flags.Interface = None,
    web: flags.Web = False,
    log: flags.Log = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    lang: Lang = None,
) -> None:
    """Follow a table, seeing only public cards.

    \b
    Examples:
      p2pcards watch
      p2pcards watch --table kitchen --games 1 --record last.jsonl
      p2pcards watch --json
    """
    from p2pcards.peer.peer import PeerSetup
    from p2pcards.table.local_player import LocalPlayer
    from p2pcards_cli import STARTED_AT
    from p2pcards_cli.console import at_a_terminal, language_for
    from p2pcards_cli.diagnostics import start_log
    from p2pcards_cli.frontend import run_frontend
    from p2pcards_cli.headless import run_headless
    from p2pcards_cli.peer_setup import checked_record_path, network_for
    from p2pcards_cli.web import with_web
    from p2pcards_protocol.lobby import Options

    network = network_for(table, code, connect, port, no_discovery, interface)
    player = LocalPlayer(name or "Watcher", "watcher", Options(), games, STARTED_AT)
    setup = PeerSetup(network, player, record_to=checked_record_path(record))
    setup = with_web(setup, at_once=web)
    start_log(log)
    if as_json or not at_a_terminal():
        run_headless(setup, language_for(lang), as_json=as_json, ascii_only=ascii_only)
    else:
        run_frontend(setup, language_for(lang), plain=plain, ascii_only=ascii_only, bell=False)

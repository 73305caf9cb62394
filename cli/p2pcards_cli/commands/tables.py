"""`p2pcards tables`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Lang
from p2pcards_cli.commands.table_options import Interface, NoDiscovery

if TYPE_CHECKING:
    from p2pcards.client.language import Language
    from p2pcards.net.discovery.listings import Listing

MAX_WAIT_S = 600


def _check_wait(seconds: float) -> float:
    if not 0 <= seconds <= MAX_WAIT_S:  # also refuses nan
        raise typer.BadParameter(f"give a number of seconds from 0 to {MAX_WAIT_S}.")
    return seconds


Wait = Annotated[
    float,
    typer.Option("--wait", metavar="SECONDS", callback=_check_wait, help="How long to listen."),
]


def tables(
    wait: Wait = 1.5,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a table.")] = False,
    table: Annotated[
        str | None, typer.Option("--table", metavar="NAME", help="List only this table.")
    ] = None,
    connect: Annotated[
        list[str] | None,
        typer.Option(
            "--connect",
            metavar="HOST[:PORT]",
            help="List the table at this address, with no discovery. Repeatable.",
        ),
    ] = None,
    no_discovery: NoDiscovery = False,
    interface: Interface = None,
    lang: Lang = None,
) -> None:
    """List the tables on this LAN.

    Each one listed has just answered, at an address that is good for --connect.

    \b
    Examples:
      p2pcards tables
      p2pcards tables --json --wait 3
      p2pcards tables --connect 192.168.1.20
    """
    import json
    from dataclasses import asdict

    from p2pcards.net.discovery.listings import look_around
    from p2pcards.net.network import CONNECT_PATIENCE_S, Network
    from p2pcards_cli.console import language_for
    from p2pcards_cli.running import run
    from p2pcards_protocol.text import table_id

    language = language_for(lang)
    network = Network(
        table="",
        connect=tuple(connect or ()),
        discovery=not (no_discovery or connect),
        interface=interface,
    )
    survey = run(lambda: look_around(network, CONNECT_PATIENCE_S if connect else wait))
    found = [
        listing
        for listing in survey.listings()
        if table is None or table_id(listing.table) == table_id(table)
    ]
    for line in (
        (json.dumps(asdict(each)) for each in found) if as_json else _lines(found, language)
    ):
        print(line)
    for trouble in (*survey.troubles, *survey.tables_out_of_reach()):
        print(language.say(trouble), file=sys.stderr)
    raise typer.Exit(3 if survey.troubles and not survey.peers else 0)


def _lines(found: "list[Listing]", language: "Language") -> list[str]:
    from p2pcards.base.words import Text, Words
    from p2pcards.client.catalog import rulebook_of
    from p2pcards.games.catalog import GAMES
    from p2pcards_cli.columns import in_columns

    if not found:
        return [
            language.say(Words("No table was found. Open one with `p2pcards play`.")),
            language.say(Words("If one is open, `p2pcards doctor` says why it is not seen.")),
        ]
    heads: list[Text] = [
        Words("Table"),
        Words("Game"),
        Words("Players"),
        Words("Now"),
        Words("Address"),
        "",
    ]
    rows: list[list[Text]] = [
        [
            each.table,
            rulebook_of(each.game).title if each.game in GAMES else each.game,
            str(each.players),
            Words("playing") if each.phase == "playing" else Words("in the lobby"),
            each.address,
            Words("needs --code") if each.locked else "",
        ]
        for each in found
    ]
    join = language.say(Words("Join one with `p2pcards play --table NAME`."))
    return [*in_columns([heads, *rows], language, right=[2]), "", join]

"""Keeps a player's list of the other tables up to date."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import trio

from p2pcards.net.discovery.listings import LOOK_S, Listing, look_around
from p2pcards.net.network import Network
from p2pcards.table.core.events import OtherTable, OtherTables
from p2pcards_protocol.text import table_id

LOOK_EVERY_S = 3.0


async def list_other_tables(
    look: Callable[[], Awaitable[Sequence[Listing]]], show: Callable[[OtherTables], None]
) -> None:
    """Show each change in what `look` finds, until cancelled."""
    told: tuple[OtherTable, ...] = ()
    while True:
        found = tuple(
            OtherTable(one.table, one.game, one.players, one.locked, one.phase == "playing")
            for one in await look()
        )
        if found != told:
            show(OtherTables(told := found))
        await trio.sleep(LOOK_EVERY_S)


async def tables_besides(network: Network) -> list[Listing]:
    """For a peer that is at no table, and so has no mesh to ask."""
    survey = await look_around(replace(network, connect=()), LOOK_S)
    return [one for one in survey.listings() if table_id(one.table) != table_id(network.table)]

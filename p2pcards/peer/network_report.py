"""Tells the player where this peer listens, what keeps others away, and what else is open."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import trio

from p2pcards.base.words import Words
from p2pcards.net.discovery.listings import LOOK_S, Listing, look_around
from p2pcards.net.mesh.mesh import Mesh
from p2pcards.net.network import Network
from p2pcards.table.core import events
from p2pcards_protocol.text import table_id

_CHECK_EVERY_S = 1.0
_LOOK_EVERY_S = 3.0


class NetworkReport:
    """Shows each change in this peer's addresses, and in what is wrong with them."""

    def __init__(self, mesh: Mesh, network: Network, show: Callable[[events.Event], None]) -> None:
        self._mesh = mesh
        self._network = network
        self._show = show
        self._addresses: tuple[str, ...] = ()
        self._trouble: Words | None = None
        self._needs_network = False

    def tell_addresses(self, *, is_renewal: bool = False) -> None:
        mesh, network = self._mesh, self._network
        self._addresses = mesh.addresses
        self._show(
            events.Listening(
                network.table,
                mesh.port,
                mesh.addresses,
                is_locked=network.code is not None,
                is_renewal=is_renewal,
                is_offline=mesh.address_trouble is not None,
            )
        )

    def see_table(self, shown: events.LobbyShown | events.GameStarted) -> None:
        """Note whether the player needs a network: with enough built-in bots, they do not."""
        options = shown.lobby.options if isinstance(shown, events.LobbyShown) else shown.options
        peers = sum(seat.level is None for seat in shown.seats)
        self._needs_network = peers > 1 or len(shown.seats) < (options.players or 2)

    async def follow(self) -> None:
        """Tell of each change, until cancelled."""
        while True:
            await trio.sleep(_CHECK_EVERY_S)
            if self._mesh.addresses != self._addresses:
                self.tell_addresses(is_renewal=True)
            self._tell_trouble()

    def _tell_trouble(self) -> None:
        offline = self._mesh.address_trouble if self._needs_network else None
        if (trouble := offline or self._mesh.discovery_trouble) != self._trouble:
            self._trouble = trouble
            if offline:  # the mesh gives notice of discovery's troubles itself
                self._show(events.Notice(offline, warning=True))
            self._show(events.NetworkTrouble(trouble))


async def list_other_tables(
    look: Callable[[], Awaitable[Sequence[Listing]]], show: Callable[[events.OtherTables], None]
) -> None:
    """Show each change in what `look` finds, until cancelled."""
    told: tuple[events.OtherTable, ...] = ()
    while True:
        found = tuple(
            events.OtherTable(one.table, one.game, one.players, one.locked, one.phase == "playing")
            for one in await look()
        )
        if found != told:
            show(events.OtherTables(told := found))
        await trio.sleep(_LOOK_EVERY_S)


async def tables_besides(network: Network) -> list[Listing]:
    """List the other tables for a peer that is at none, and so has no mesh to ask."""
    survey = await look_around(replace(network, connect=()), LOOK_S)
    return [one for one in survey.listings() if table_id(one.table) != table_id(network.table)]

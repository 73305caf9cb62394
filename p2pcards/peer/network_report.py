"""Tells the player where this peer listens, and what keeps others from finding it."""

from collections.abc import Callable

import trio

from p2pcards.base.words import Words
from p2pcards.net.mesh.mesh import Mesh
from p2pcards.net.network import Network
from p2pcards.table.core import events

_CHECK_EVERY_S = 1.0


class NetworkReport:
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
        """Somebody who has all the company that they want in built-in bots needs no network."""
        options = shown.lobby.options if isinstance(shown, events.LobbyShown) else shown.options
        peers = sum(seat.level is None for seat in shown.seats)
        self._needs_network = peers > 1 or len(shown.seats) < (options.players or 2)

    async def follow(self) -> None:
        """Until cancelled."""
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

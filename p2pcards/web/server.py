"""Serves seats to browsers for as long as a peer wants that."""

from contextlib import suppress

import trio

from p2pcards.client.game.moments import ENDING_S, TURNING_S
from p2pcards.net.addresses import choose_interface, interfaces, outward
from p2pcards.net.errors import BadOption
from p2pcards.net.link.sockets import listen
from p2pcards.net.threads import in_thread
from p2pcards.peer.serving import ServingPeer
from p2pcards.table.core.events import Invitation, OwnNetwork
from p2pcards.web.admission import Admission
from p2pcards.web.http_server import HttpServer
from p2pcards.web.routes import Routes
from p2pcards.web.seats import BrowserSeats

USUAL_PORT = 8752
_INTERFACES_EVERY_S = 3.0
_PARTING_S = 1.0
_LONGEST_ENDING_S = TURNING_S + ENDING_S


async def serve(peer: ServingPeer) -> None:
    """Serve until cancelled. Raises BadOption if it cannot listen."""
    interface = choose_interface(peer.network.interface)
    admission = Admission(peer.access, is_locked=peer.network.code is not None)
    with _listen(interface, peer.access.port) as listener:
        async with trio.open_nursery() as nursery:
            # Shielded, so that the seats can leave in good order and the pages see the last move.
            work = trio.CancelScope(shield=True)
            seats = await nursery.start(_serve_seats, peer, interface, admission, listener, work)
            try:
                await _follow_address(peer, interface, listener.getsockname()[1], admission, seats)
            finally:
                with trio.move_on_after(_LONGEST_ENDING_S, shield=True):
                    await seats.let_endings_play_out()
                with trio.move_on_after(_PARTING_S, shield=True):
                    await seats.close()
                work.cancel()


async def _serve_seats(
    peer: ServingPeer,
    interface: str | None,
    admission: Admission,
    listener: trio.socket.SocketType,
    scope: trio.CancelScope,
    task_status: trio.TaskStatus[BrowserSeats],
) -> None:
    with scope:
        async with trio.open_nursery() as nursery:
            seats = BrowserSeats(nursery, peer, admission, interface or "127.0.0.1")
            task_status.started(seats)
            await HttpServer(Routes(admission, seats).answer).run(listener)


def _listen(interface: str | None, last_port: int | None) -> trio.socket.SocketType:
    """Listen where the phones were last sent, or at the usual port, or else at any."""
    for port in filter(None, (last_port, USUAL_PORT)):
        with suppress(BadOption):
            return listen(interface, port)
    return listen(interface, 0)


async def _follow_address(
    peer: ServingPeer, interface: str | None, port: int, admission: Admission, seats: BrowserSeats
) -> None:
    """Invite phones at the chosen address while this machine has it, or else at the likeliest."""
    pin = peer.access.pin if admission.is_locked else None
    while True:
        found = await in_thread(interfaces, interface)
        admission.own_addresses = [each.address for each in found]
        networks = tuple(OwnNetwork(each.name, each.address) for each in outward(found))
        addresses = [each.address for each in networks] or [interface or "127.0.0.1"]
        host = peer.address.chosen if peer.address.chosen in addresses else addresses[0]
        url = f"http://{host}:{port}/#k={peer.access.token}"
        if (invitation := Invitation(url, host, port, pin, networks)) != seats.invitation:
            seats.invite(invitation)
            peer.invite(invitation)
        with trio.move_on_after(_INTERFACES_EVERY_S):
            await peer.address.changed.wait()

"""The web server, which is not even imported until somebody asks for it."""

from dataclasses import replace
from importlib import import_module

from p2pcards.net.threads import in_thread
from p2pcards.peer.peer import PeerSetup
from p2pcards.peer.serving import ServingPeer


def with_web(setup: PeerSetup, *, at_once: bool) -> PeerSetup:
    """Able to serve browsers, from the start or when its player asks."""
    return replace(setup, web_server=_serve_browsers, web=at_once)


async def _serve_browsers(peer: ServingPeer) -> None:
    # In a thread, since the import takes long enough to hold up keys and heartbeats.
    await in_thread(import_module, "p2pcards.web.server")
    from p2pcards.web.server import serve

    await serve(peer)

import socket

import pytest
import trio

from p2pcards.net.addresses import Endpoint
from p2pcards.net.link.dialling import CONNECT_S
from p2pcards.net.link.sockets import connect


async def test_a_refusal_comes_before_the_attempt_is_given_up():
    """Or a firewall would be blamed. Left to itself, Windows takes 2 s over it."""
    with socket.create_server(("127.0.0.1", 0)) as closed:
        endpoint = Endpoint(*closed.getsockname())
    with trio.fail_after(CONNECT_S), pytest.raises(ConnectionRefusedError):
        await connect(endpoint)

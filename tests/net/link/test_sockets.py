import socket
import sys

import pytest
import trio

from p2pcards.net.addresses import Endpoint
from p2pcards.net.link import sockets
from p2pcards.net.link.dialling import CONNECT_S
from p2pcards.net.link.sockets import connect


async def test_a_refusal_comes_before_the_attempt_is_given_up():
    """Or a firewall would be blamed. Left to itself, Windows takes 2 s over it."""
    with socket.create_server(("127.0.0.1", 0)) as closed:
        endpoint = Endpoint(*closed.getsockname())
    with trio.fail_after(CONNECT_S), pytest.raises(ConnectionRefusedError):
        await connect(endpoint)


@pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")
@pytest.mark.parametrize(("result", "lines"), [(0, 0), (-1, 1)], ids=["granted", "refused"])
async def test_windows_is_asked_to_resend_only_once(result, lines, monkeypatch, caplog):
    def ioctl(_, code, settings, *__):
        asked.append((code.value, settings))
        return result

    asked = []
    monkeypatch.setattr(sockets.ctypes.windll.ws2_32, "WSAIoctl", ioctl)
    sockets._log_slow_refusals.cache_clear()
    caplog.set_level("INFO", sockets.__name__)
    with socket.create_server(("127.0.0.1", 0)) as server:
        for _ in range(2):
            await (await connect(Endpoint(*server.getsockname()))).aclose()
    assert asked == [(0x98000011, b"\xff\xff\x01\x00")] * 2  # SIO_TCP_INITIAL_RTO
    assert len(caplog.messages) == lines

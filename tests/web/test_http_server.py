"""The HTTP server by itself, given what no browser would send."""

from contextlib import asynccontextmanager

import pytest
import trio

from p2pcards.net.link.sockets import listen
from p2pcards.web import limits
from p2pcards.web.http_server import TEXT, HttpServer
from tests.net.meshes import LOOPBACK, accept_once_with_no_address

GET = b"GET /one HTTP/1.1\r\nhost: a\r\n\r\n"


async def echo(request):
    if request.path == "/fault":
        raise RuntimeError
    await request.answer(request.path.encode() + await request.read_body(), TEXT)


@asynccontextmanager
async def serving():
    """Gives a function that sends bytes, and returns all that comes before the server closes."""

    async def ask(data, *, then_wait=False):
        async with await trio.open_tcp_stream(*listener.getsockname()) as stream:
            await stream.send_all(data)
            if not then_wait:
                await stream.send_eof()
            with trio.fail_after(10):
                return b"".join([part async for part in stream])

    with listen(LOOPBACK, 0) as listener:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(HttpServer(echo).run, listener)
            yield ask
            nursery.cancel_scope.cancel()


async def test_one_connection_carries_one_request_after_another():
    chunked = (
        b"POST /two HTTP/1.1\r\nhost: a\r\ntransfer-encoding: chunked\r\n\r\n1\r\n!\r\n0\r\n\r\n"
    )
    async with serving() as ask:
        answers = await ask(GET + chunked + GET.replace(b"GET", b"HEAD"))
    bodies = [answer.partition(b"\r\n\r\n")[2] for answer in answers.split(b"HTTP/1.1 200 ")[1:]]
    assert bodies == [b"/one", b"/two!", b""]


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"\x16\x03\x01 a browser that tried https\r\n\r\n", b"400"),
        (b"POST / HTTP/1.1\r\nhost: a\r\ncontent-length: -1\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nhost: " + b"a" * 100_000, b"431"),
    ],
    ids=range(3),
)
async def test_what_is_not_http_is_refused(data, status):
    async with serving() as ask:
        assert (await ask(data)).split()[1] == status


@pytest.mark.parametrize(
    "data", [b"", GET[:-2], b"POST / HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\n\r\n1"]
)
async def test_a_connection_that_stalls_is_closed(monkeypatch, data):
    monkeypatch.setattr(limits, "MAX_IDLE_S", 0.05)
    monkeypatch.setattr(limits, "MAX_BODY_S", 0.05)
    async with serving() as ask:
        assert await ask(data, then_wait=True) == b""


async def test_a_fault_in_one_answer_ends_only_its_connection():
    async with serving() as ask:
        assert await ask(GET.replace(b"one", b"fault")) == b""
        assert (await ask(GET)).endswith(b"/one")


async def test_a_connection_that_macos_accepts_with_no_address_is_closed(monkeypatch):
    async with serving() as ask:
        accept_once_with_no_address(monkeypatch)
        assert await ask(b"", then_wait=True) == b""
        assert (await ask(GET)).endswith(b"/one")

"""What the network writes in the log, and what it never does."""

import logging
import re

import pytest
import trio

from p2pcards.net.diagnostics import ThrottledLog, fingerprint
from p2pcards.net.discovery.listings import table_at
from p2pcards.net.mesh.links import HANDSHAKE_LINES_PER_MINUTE
from p2pcards_protocol.frames import frame
from p2pcards_protocol.lobby import Offer, Options
from p2pcards_protocol.mesh import Contact, Contacts
from tests.net.meshes import (
    LOOPBACK,
    all_linked,
    closed_port,
    identities,
    open_room,
    raw_link,
    until,
)


@pytest.fixture(autouse=True)
def at_info(caplog):
    caplog.set_level(logging.INFO, "p2pcards")


def logged(caplog, pattern):
    return [line for line in caplog.messages if re.search(pattern, line)]


async def test_a_link_is_logged_from_start_to_end_with_no_key_code_or_message(caplog):
    async with open_room() as room:
        ann = await room.start(code="red fox")
        bo = await room.start(ann, code="red fox")
        await all_linked(ann, bo)
        bo.mesh.send(ann.key, Offer(Options(saved=b"hidden card")))
        await until(lambda: ann.messages)
        await bo.stop()
        await until(lambda: not ann.links)
        late = await room.start(ann, code="red box")
        await until(lambda: late.problem)
    assert logged(caplog, f"^listening as peer {fingerprint(ann.key)} on port {ann.mesh.port} ")
    up, closed = logged(caplog, rf"^127\.0\.0\.1:\d+, peer {fingerprint(bo.key)}: ")
    assert up.endswith("handshake -> up (it dialled)")
    assert closed.endswith("up -> closed (it hung up)")
    assert logged(caplog, rf"handshake -> closed \(refused: code; .* {fingerprint(late.key)}")
    keys = [member.key.hex()[:8] for member in (ann, bo, late)]
    assert not logged(caplog, "|".join([*keys, "fox", "box", "hidden", r"\\x"]))


async def test_a_peer_that_cannot_be_reached_is_logged_once_and_a_fault_with_its_cause(caplog):
    teller, absent = identities(2)
    async with open_room() as room:
        ann = await room.start()
        with closed_port() as port:
            async with raw_link(room, ann, teller, port) as channel:
                await channel.send(frame(Contacts((Contact(absent.key, (LOOPBACK,), port),))))
                await until(lambda: logged(caplog, "no link"))
                await trio.sleep(0.3)
                await channel.send(b"\xff\xff\xff\xff")
                await until(lambda: not ann.links)
    [unreached] = logged(caplog, f"no link to peer {fingerprint(absent.key)}")
    assert f"{LOOPBACK}:{port}" in unreached
    assert logged(caplog, r"up -> closed \(it broke the protocol: a frame of")


async def test_strangers_fill_few_lines_and_do_not_crowd_out_a_link(caplog):
    async with open_room() as room:
        ann = await room.start()
        await table_at(room.network(ann))
        for _ in range(3 * HANDSHAKE_LINES_PER_MINUTE):
            async with await trio.open_tcp_stream(LOOPBACK, ann.mesh.port) as stream:
                await stream.send_all(b"GET / HTTP/1.1\r\n\r\n")
                await stream.receive_some()
        bo = await room.start(ann)
        await all_linked(ann, bo)
    assert len(logged(caplog, "handshake -> closed")) == HANDSHAKE_LINES_PER_MINUTE
    assert not logged(caplog, "looked")
    assert logged(caplog, f"{fingerprint(bo.key)}: handshake -> up")


async def test_discovery_that_keeps_failing_is_logged_once(caplog, monkeypatch):
    tries = []

    def refuse(*_, **__):
        tries.append(True)
        raise OSError(98, "Address already in use")

    monkeypatch.setattr("p2pcards.net.discovery.mdns.AsyncZeroconf", refuse)
    monkeypatch.setattr("p2pcards.net.discovery.mdns._CHECK_NETWORK_S", 0.01)
    async with open_room() as room:
        await room.start(discovery=True)
        await until(lambda: len(tries) > 5)
    [line] = logged(caplog, "discovery")
    assert "Address already in use" in line


async def test_lines_that_were_left_out_are_counted(caplog, autojump_clock):
    log = ThrottledLog(logging.getLogger("p2pcards.test"), 2)
    for number in range(10):
        log.info("%s", number)
    await trio.sleep(60)
    log.info("later")
    assert caplog.messages[:2] + caplog.messages[3:] == ["0", "1", "8 lines were left out", "later"]


async def test_a_stranger_s_text_stays_on_one_short_line(caplog):
    log = ThrottledLog(logging.getLogger("p2pcards.test"), 1)
    log.info("said %s", "a\nb\r\x1b[2J\u2028\u202e%s\ud800" + "x" * 10_000)
    [line] = caplog.messages
    assert line.startswith(r"said a\nb\r\x1b[2J\u2028\u202e%s")
    assert line.isprintable()
    assert len(line) < 300

"""Who gets a link: keys, codes and versions."""

import ssl
from contextlib import suppress

import pytest
import trio
from trio.testing import MockClock

from p2pcards.net.addresses import Endpoint
from p2pcards.net.errors import TableUnreachable
from p2pcards.net.link.handshake import NoLink, Tries
from p2pcards.net.link.sockets import accept, connect, listen
from p2pcards.net.link.tls import Certificate, Channel
from p2pcards.net.mesh.own_hello import Description
from p2pcards_protocol import limits
from p2pcards_protocol.handshake import Accept, Spake
from tests.net.meshes import (
    LOOPBACK,
    all_linked,
    calling,
    hello_of,
    identities,
    open_room,
    until,
)


async def is_hung_up(channel):
    with trio.fail_after(30), suppress(OSError):
        while True:
            await channel.receive()
    return True


@pytest.mark.parametrize("typed", ["RedFox", " red  fox ", "ＲＥＤ\u3000ｆｏｘ", "red\u200bfox"])
async def test_a_code_s_case_and_spacing_do_not_matter(typed):
    async with open_room() as room:
        ann = await room.start(code="red fox")
        await all_linked(ann, await room.start(ann, code=typed))


@pytest.mark.parametrize(
    ("table_s", "newcomer_s", "told", "noticed"),
    [
        ("red fox", "red box", "wrong code", "another code"),
        ("red fox", None, "needs a code", "without the code"),
        (None, "red fox", "has no code", "gave a code"),
    ],
)
async def test_a_newcomer_with_the_wrong_code_is_told_and_the_table_goes_on(
    table_s, newcomer_s, told, noticed
):
    async with open_room() as room:
        ann = await room.start(code=table_s)
        late = await room.start(ann, code=newcomer_s)
        await until(lambda: late.problem and ann.notices)
        assert isinstance(late.problem, TableUnreachable)
        assert told in str(late.problem)
        assert noticed in ann.notices[0]
        assert ann.changes == late.changes == late.notices == []
        await all_linked(ann, await room.start(ann, code=table_s))


async def test_a_copy_of_a_key_is_turned_away():
    async with open_room() as room:
        ann = await room.start()
        twin = await room.start(ann, identity=ann.identity)
        await until(lambda: twin.problem)
        assert "has your key" in str(twin.problem)
        assert (ann.problem, ann.changes) == (None, [])


async def test_a_key_cannot_be_claimed_without_its_secret():
    victim, forger, ours = identities(3)
    async with open_room() as room:
        ann = await room.start(identity=ours)
        async with calling(ann) as handshake:
            await handshake.greet(lambda: hello_of(victim, room.table))
            await handshake.prove_key(forger)
            with suppress(OSError):
                await handshake.send(Accept())
            assert await is_hung_up(handshake.channel)
        assert ann.changes == []


@pytest.mark.parametrize("code", [None, "red fox"])
async def test_a_relay_in_the_middle_gets_no_link_and_never_sees_the_code(code):
    certificate, seen, ended = Certificate(), bytearray(), trio.Event()

    async def pipe(source, sink):
        with suppress(OSError):
            while True:
                seen.extend(data := await source.receive())
                await sink.send(data)
        ended.set()

    async def relay(listener, port):
        async with (
            Channel(*await accept(listener), certificate) as near,
            await connect(Endpoint(LOOPBACK, port)) as far,
        ):
            await near.start()
            await far.start()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(pipe, near, far)
                nursery.start_soon(pipe, far, near)

    with listen(LOOPBACK, 0) as listener:
        async with open_room() as room:
            ann = await room.start(code=code)
            room.nursery.start_soon(relay, listener, ann.mesh.port)
            bo = await room.start(f"{LOOPBACK}:{listener.getsockname()[1]}", code=code)
            await until(ended.is_set)
            assert b"proof" in seen
            assert b"fox" not in seen
            assert ann.changes == bo.changes == []


@pytest.mark.parametrize("element", [b"A" + bytes(32), b"B" + bytes(32), b"A\x01" + bytes(31)])
async def test_a_spake_element_that_is_none_ends_only_that_handshake(element):
    [stranger] = identities(1)
    async with open_room() as room:
        ann = await room.start(code="red fox")
        async with calling(ann) as handshake:
            await handshake.greet(lambda: hello_of(stranger, room.table, locked=True))
            await handshake.prove_key(stranger)
            await handshake.send(Spake(element))
            assert await is_hung_up(handshake.channel)
        assert (ann.problem, ann.changes) == (None, [])


@pytest.mark.parametrize(
    ("versions", "advice"),
    [({"version": 2, "oldest": 1}, "They must upgrade"), ({"version": 9, "oldest": 9}, "You must")],
)
async def test_the_table_is_told_who_must_upgrade(versions, advice):
    async with open_room() as room:
        ann = await room.start()
        hello = hello_of(identities(1)[0], room.table, release="7.0\x1b[2J", **versions)
        async with calling(ann) as handshake:
            with suppress(NoLink):  # this side may see the gap too
                await handshake.greet(lambda: hello)
            await until(lambda: ann.notices)
        assert advice in ann.notices[0]
        assert "7.0[2J" in ann.notices[0]


async def test_a_newcomer_is_told_who_must_upgrade(monkeypatch):
    async with open_room() as room:
        ann = await room.start()
        monkeypatch.setattr("p2pcards.net.mesh.own_hello.VERSION", 9)
        late = await room.start(ann)
        await until(lambda: late.problem)
        assert "You must upgrade" in str(late.problem)


async def test_a_later_version_that_still_speaks_ours_is_linked():
    newer, ours = identities(2)
    async with open_room() as room:
        ann = await room.start(identity=ours)
        async with calling(ann) as handshake:
            await handshake.greet(lambda: hello_of(newer, room.table, version=9, oldest=1))
            await handshake.prove_key(newer)
            await handshake.send(Accept())
            await until(lambda: newer.key in ann.links)


async def test_a_stranger_who_claims_to_be_older_cannot_end_a_game(monkeypatch):
    monkeypatch.setattr("p2pcards.net.mesh.joining.GRACE_S", 0)
    async with open_room() as room:
        ann = await room.start()
        await ann.mesh.looked()
        ann.mesh.describe(Description("burn", "playing", 2))
        boast = hello_of(identities(1)[0], room.table, locked=True, age_ms=10**9, links=9)
        for _ in range(3):
            async with calling(ann) as handshake:
                with pytest.raises(NoLink):
                    await handshake.greet(lambda: boast)
        await all_linked(ann, await room.start(ann))
        assert ann.notices == ["Somebody at 127.0.0.1 gave a code, but this table has none."]
        assert not ann.warnings
        assert ann.problem is None


async def test_a_handshake_has_a_limit_of_size(monkeypatch):
    monkeypatch.setattr(limits, "MAX_HANDSHAKE_S", 3600)
    async with open_room() as room, calling(await room.start()) as handshake:
        await handshake.channel.start()
        await handshake.channel.send((limits.MAX_HANDSHAKE_FRAME_BYTES + 1).to_bytes(4))
        assert await is_hung_up(handshake.channel)


async def test_a_handshake_has_a_limit_of_time(monkeypatch):
    monkeypatch.setattr(limits, "MAX_HANDSHAKE_S", 0.1)
    async with open_room() as room:
        ann = await room.start()
        async with await trio.open_tcp_stream(LOOPBACK, ann.mesh.port) as idle:
            with trio.fail_after(30):
                assert await idle.receive_some() == b""


async def test_tls_before_1_3_is_refused():
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.verify_mode = False, ssl.CERT_NONE
    old.maximum_version = ssl.TLSVersion.TLSv1_2
    async with open_room() as room:
        ann = await room.start()
        async with await trio.open_tcp_stream(LOOPBACK, ann.mesh.port) as stream:
            with pytest.raises(trio.BrokenResourceError):
                await trio.SSLStream(stream, old).do_handshake()


async def test_wrong_codes_use_up_an_address_s_tries(monkeypatch):
    monkeypatch.setattr("p2pcards.net.link.handshake.MISS_COSTS_S", 3600)
    monkeypatch.setattr("p2pcards.net.link.handshake.TRIES_PER_ADDRESS", 1)
    async with open_room() as room:
        ann = await room.start(code="red fox")
        first = await room.start(ann, code="guess 1")
        await until(lambda: first.problem)
        second = await room.start(ann, code="guess 2")
        await trio.sleep(0.5)
        assert second.problem is None


def guesses_in_a_minute(addresses, right=False):
    async def guess(tries, address, made):
        while len(made) < 1000:
            with suppress(LookupError):
                async with tries.place(address):
                    made.append(address)
                    await trio.lowlevel.checkpoint()
                    if not right:
                        raise LookupError

    async def minute():
        tries, made = Tries(), []
        with trio.move_on_after(59.9):
            async with trio.open_nursery() as nursery:
                for address in addresses:
                    nursery.start_soon(guess, tries, address, made)
        return len(made)

    return trio.run(minute, clock=MockClock(autojump_threshold=0))


def test_guessing_is_slowed_but_the_right_code_is_not(monkeypatch):
    monkeypatch.setattr("p2pcards.net.link.handshake._LOOK_AGAIN_S", 1.0)
    assert guesses_in_a_minute(["one"] * 5) == 60
    assert guesses_in_a_minute(map(str, range(12))) == 480
    assert guesses_in_a_minute(["one"], right=True) == 1000

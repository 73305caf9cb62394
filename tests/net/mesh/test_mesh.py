"""Links are made, kept and made again, over real sockets."""

import errno
import socket
from types import SimpleNamespace

import pytest
import trio

from p2pcards.net import open_files
from p2pcards.net.discovery.listings import table_at
from p2pcards.net.errors import BadOption, TableUnreachable
from p2pcards.net.link.link import TICK_S
from p2pcards.net.link.refusals import why_unreached
from p2pcards_protocol import limits
from p2pcards_protocol.frames import frame
from p2pcards_protocol.lobby import Offer, Options
from p2pcards_protocol.mesh import Contact, Contacts
from p2pcards_protocol.play import Ping
from tests.net.meshes import (
    LOOPBACK,
    accept_once_with_no_address,
    all_linked,
    black_holes,
    closed_port,
    identities,
    open_room,
    raw_link,
    until,
)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("p2pcards.net.mesh.joining.CONNECT_PATIENCE_S", 3.0)
    monkeypatch.setattr("p2pcards.net.discovery.listings.CONNECT_PATIENCE_S", 3.0)


async def test_one_address_meets_every_peer_with_one_link_a_pair():
    async with open_room() as room:
        first = await room.start()
        members = [first, *[await room.start(first) for _ in range(5)]]
        await all_linked(*members)
        for sender in members:
            for key in sender.links:
                sender.mesh.send(key, Ping(1.0))
        await until(lambda: all(len(member.messages) == 5 for member in members))
        assert [len(member.changes) for member in members] == [5] * 6


async def test_browsers_seats_link_to_every_laptop_and_never_to_each_other():
    async with open_room() as room:
        ann = await room.start()
        bo = await room.start(ann)
        seats = [await room.start(laptop, is_browser=True) for laptop in (ann, bo) * 2]
        for seat in seats:
            await all_linked(ann, bo, seat)
        await trio.sleep(2 * TICK_S)  # until every introduction has been made
        assert [seat.links for seat in seats] == [{ann.key, bo.key}] * 4
        assert ann.mesh.peers == (bo.address,)


@pytest.mark.parametrize("code", [None, "red fox"])
async def test_peers_that_dial_each_other_at_once_do_not_flap(code):
    with closed_port() as one, closed_port() as other:
        pass
    async with open_room() as room:
        ann = await room.start(f"{LOOPBACK}:{other}", port=one, code=code)
        bo = await room.start(f"{LOOPBACK}:{one}", port=other, code=code)
        await ann.mesh.looked()
        await bo.mesh.looked()
        ann.mesh.send(bo.key, Ping(1.0))
        await until(lambda: bo.messages)
        assert (ann.changes, bo.changes) == ([("linked", bo.key)], [("linked", ann.key)])


async def test_messages_come_in_order_and_what_is_flushed_outlives_its_sender():
    sent = [Offer(Options(saved=bytes(seq % 7 * 100), max_moves=seq + 1)) for seq in range(2000)]
    sent[5:5] = [Offer(Options(saved=bytes([n]) * 400_000)) for n in range(30)]  # fills TCP
    async with open_room() as room:
        ann = await room.start()
        bo = await room.start(ann)
        await all_linked(ann, bo)
        for message in sent:
            ann.mesh.send(bo.key, message)
            await trio.lowlevel.checkpoint()
        await until(lambda: len(bo.messages) == len(sent))
        ann.mesh.send(bo.key, Ping(2.0))
        await ann.mesh.flush()
        await ann.stop()
        await until(lambda: not bo.links)
        assert [message for _, message in bo.messages] == [*sent, Ping(2.0)]
        assert ann.changes == [("linked", bo.key)]


async def test_a_message_for_several_peers_is_encoded_once(monkeypatch):
    async with open_room() as room:
        ann = await room.start()
        others = [await room.start(ann), await room.start(ann)]
        await all_linked(ann, *others)
        encoded = []
        monkeypatch.setattr(
            "p2pcards.net.mesh.mesh.frame",
            lambda message: encoded.append(message) or frame(message),
        )
        ping = Ping(3.0)
        for key in (others[0].key, bytes(32), others[1].key):
            ann.mesh.send(key, ping)
        await until(lambda: all(other.messages for other in others))
        assert encoded.count(ping) == 1


async def test_a_peer_that_restarts_on_its_port_is_dialled_again():
    async with open_room() as room:
        ann = await room.start()
        bo = await room.start(ann)
        await all_linked(ann, bo)
        await ann.stop()
        again = await room.start(identity=ann.identity, port=ann.mesh.port)
        await until(lambda: again.links)
        await all_linked(again, bo)
        assert [change for change, _ in bo.changes] == ["linked", "unlinked", "linked"]


async def test_a_silent_link_is_dropped(monkeypatch):
    monkeypatch.setattr("p2pcards.net.mesh.mesh.TICK_S", 0.01)
    [mute] = identities(1)
    async with open_room() as room:
        ann = await room.start()
        with closed_port() as port:
            async with raw_link(room, ann, mute, port):
                await until(lambda: not ann.links)
        assert ann.changes == [("linked", mute.key), ("unlinked", mute.key)]


@pytest.mark.parametrize("order", [1, -1])
async def test_a_link_gone_quiet_gives_way_to_its_peer_s_new_one(monkeypatch, order):
    monkeypatch.setattr("p2pcards.net.mesh.mesh.TICK_S", 0.05)
    monkeypatch.setattr("p2pcards.net.link.link.DROP_TICKS", 10**6)
    ours, theirs = identities(2)[::order]
    async with open_room() as room:
        ann = await room.start(identity=ours)
        with closed_port() as port:
            async with raw_link(room, ann, theirs, port):
                bo = await room.start(ann, identity=theirs)
                await until(lambda: len(ann.changes) == 3 and bo.links)
        assert [change for change, _ in ann.changes] == ["linked", "unlinked", "linked"]


async def test_a_laptop_whose_firewall_refuses_inbound_links_still_meets_everyone(monkeypatch):
    holes = black_holes(monkeypatch)
    async with open_room() as room:
        ann = await room.start()
        walled = await room.start(ann)
        holes.add(walled.mesh.port)
        await all_linked(ann, walled)
        late = await room.start(ann)
        await all_linked(ann, walled, late)
        late.mesh.send(walled.key, Ping(1.0))
        await until(lambda: walled.messages)
        assert walled.messages == [(late.key, Ping(1.0))]


async def test_a_first_address_that_leads_nowhere_costs_no_wait(monkeypatch):
    black_holes(monkeypatch).add("127.0.0.9")
    monkeypatch.setattr("p2pcards.net.link.dialling.CONNECT_S", 3600)
    async with open_room() as room:
        ann, bo = await room.start(), await room.start()
        contact = Contact(bo.key, ("127.0.0.9", "a.name", "224.0.0.1", LOOPBACK), bo.mesh.port)
        with closed_port() as port:
            async with raw_link(room, ann, identities(1)[0], port) as channel:
                await channel.send(frame(Contacts((contact,))))
                await until(lambda: bo.key in ann.links)


@pytest.mark.parametrize(
    "junk",
    [b"\xff\xff\xff\xff", b"\0\0\0\1\xc1", b"\0\0\0\x0b\x81\xa4type\xa4ping", bytes(4)],
    ids=["too long", "not msgpack", "a key missing", "empty"],
)
async def test_a_malformed_message_ends_that_link_alone(junk):
    async with open_room() as room:
        ann = await room.start()
        bo = await room.start(ann)
        await all_linked(ann, bo)
        [rude] = identities(1)
        with closed_port() as port:
            async with raw_link(room, ann, rude, port) as channel:
                await channel.send(b"\0\0\0\x0c\x81\xa4type\xa5later" + frame(Ping(1.0)) + junk)
                await until(lambda: rude.key not in ann.links)
        assert ann.messages == [(rude.key, Ping(1.0))]
        assert "broke the protocol" in ann.notices[0]
        assert ann.links == {bo.key}


async def test_a_peer_that_does_not_read_is_dropped_at_the_cap():
    big = Offer(Options(saved=bytes(400_000)))
    async with open_room() as room:
        ann = await room.start()
        [deaf] = identities(1)
        with closed_port() as port:
            async with raw_link(room, ann, deaf, port):
                for _ in range(limits.MAX_QUEUED_BYTES // 400_000 + 1):
                    ann.mesh.send(deaf.key, big)
                assert ann.links  # the listener is never called from inside send
                await until(lambda: not ann.links)
        assert "does not read" in ann.notices[0]


async def test_idle_connections_past_the_limit_lose_their_place_to_a_real_peer(monkeypatch):
    monkeypatch.setattr(limits, "MAX_HANDSHAKES", 4)
    monkeypatch.setattr(limits, "MAX_HANDSHAKE_S", 3600)
    async with open_room() as room:
        ann = await room.start()
        idle = [await trio.open_tcp_stream(LOOPBACK, ann.mesh.port) for _ in range(6)]
        bo = await room.start(ann)
        await all_linked(ann, bo)
        with trio.fail_after(30):
            assert [await stream.receive_some() for stream in idle[:3]] == [b""] * 3
        for stream in idle:
            await stream.aclose()


async def test_a_connection_that_is_accepted_with_no_address_is_closed(monkeypatch):
    async with open_room() as room:
        ann = await room.start()
        accept_once_with_no_address(monkeypatch)
        async with await trio.open_tcp_stream(LOOPBACK, ann.mesh.port) as reset:
            assert await reset.receive_some() == b""
        await all_linked(ann, await room.start(ann))


async def test_a_full_table_turns_the_next_peer_away(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PEERS", 2)
    async with open_room() as room:
        ann = await room.start()
        bo = await room.start(ann)
        await all_linked(ann, bo)
        late = await room.start(ann)
        await until(lambda: late.problem)
        assert "is full" in str(late.problem)
        assert ann.links == {bo.key}


async def test_near_the_limit_on_files_a_newcomer_is_refused_and_a_peer_may_return(monkeypatch):
    async with open_room() as room:
        ann = await room.start()
        bo = await room.start(ann)
        await all_linked(ann, bo)
        monkeypatch.setattr(open_files, "_spare_files", lambda: open_files.KEPT_FROM_NEWCOMERS)
        late = await room.start(ann)
        await until(lambda: late.problem)
        assert "too many files open" in str(late.problem)
        ann.mesh._links.get(bo.key).close("cut")
        await until(lambda: len(ann.changes) == 3)
        assert ann.links == {bo.key}


async def test_a_failed_look_up_of_a_name_is_an_answer_and_no_crash(monkeypatch):
    async def out_of_files(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr("p2pcards.net.discovery.listings.CONNECT_PATIENCE_S", 0.1)
    monkeypatch.setattr(trio.socket, "getaddrinfo", out_of_files)
    async with open_room() as room:
        with pytest.raises(TableUnreachable, match="too many files open"):
            await table_at(room.network("localhost"))


async def test_table_names_match_in_any_case_and_another_table_is_named():
    async with open_room() as room:
        ann = await room.start(table="Straße 7")
        bo = await room.start(ann, table=" STRASSE  7")
        lost = await room.start(ann, table="other")
        await all_linked(ann, bo)
        await until(lambda: lost.problem)
        assert "is called Straße 7" in str(lost.problem)
        assert await table_at(room.network(ann)) == "Straße 7"
        assert ann.notices == []


async def test_connect_waits_for_a_table_that_is_about_to_open():
    with closed_port() as port:
        pass
    async with open_room() as room:
        early = await room.start(f"{LOOPBACK}:{port}")
        await trio.sleep(0.05)
        # Everyone may be given one list, with their own address on it.
        opener = await room.start(f"{LOOPBACK}:{port}", port=port)
        await all_linked(early, opener)
        await opener.mesh.looked()
        assert (early.problem, opener.problem) == (None, None)


async def test_connect_says_why_it_gave_up(impatient, monkeypatch):
    async def web_server(stream):
        await stream.send_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    async with open_room() as room:
        listeners = await trio.open_tcp_listeners(0, host=LOOPBACK)
        room.nursery.start_soon(trio.serve_listeners, web_server, listeners)
        with closed_port() as closed, closed_port() as filtered:
            black_holes(monkeypatch).add(filtered)
            causes = {
                closed: "Nothing listens",
                filtered: "Likely causes",
                listeners[0].socket.getsockname()[1]: "not a p2pcards table",
            }
            members = {port: await room.start(f"{LOOPBACK}:{port}") for port in causes}
            with pytest.raises(TableUnreachable, match="Nothing listens"):
                await table_at(room.network(f"{LOOPBACK}:{closed}"))
            await until(lambda: all(member.problem for member in members.values()))
        for port, cause in causes.items():
            assert isinstance(members[port].problem, TableUnreachable)
            assert cause in str(members[port].problem)


async def test_a_chosen_port_in_use_is_an_error_but_the_default_one_is_not(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr("p2pcards.net.link.sockets.DEFAULT_PORT", port)
        async with open_room() as room:
            with pytest.raises(BadOption, match=f"Port {port} is in use"):
                await room.start(port=port)
            assert (await room.start(port=None)).mesh.port not in (0, port)


@pytest.mark.parametrize(
    ("connect", "options", "cause"),
    [
        ((), {"code": " \u200b"}, "code is empty"),
        ((), {"interface": "no-such-device"}, "has no address"),
        (("127.0.0.1:99999",), {}, "is not an address"),
    ],
)
async def test_a_bad_option_is_refused_before_listening(connect, options, cause):
    async with open_room() as room:
        with pytest.raises(BadOption, match=cause):
            await room.start(*connect, **options)


@pytest.mark.parametrize(("system", "hint"), [("darwin", "Local Network"), ("win32", "private")])
def test_silence_is_explained_for_the_system_at_hand(monkeypatch, system, hint):
    monkeypatch.setattr("p2pcards.net.link.refusals.sys", SimpleNamespace(platform=system))
    assert hint in str(why_unreached(None, "there"))


async def test_programs_that_accept_and_never_reply_do_not_keep_a_peer_out(monkeypatch):
    monkeypatch.setattr("p2pcards.net.link.dialling._TURN_S", 0.1)
    monkeypatch.setattr("p2pcards.net.link.dialling._FRESH_S", 0.05)
    monkeypatch.setattr("p2pcards.net.mesh.dialler._GIVE_WAY_PER_PEER_S", 0)
    monkeypatch.setattr(limits, "MAX_HANDSHAKE_S", 3600)
    with socket.create_server((LOOPBACK, 0)) as mute, closed_port() as port:
        async with open_room() as room:
            ann, bo = await room.start(), await room.start()
            mutes = [
                Contact(each.key, (LOOPBACK,), mute.getsockname()[1]) for each in identities(9)
            ]
            async with raw_link(room, ann, identities(1)[0], port) as channel:
                await channel.send(frame(Contacts(tuple(mutes))))
                await trio.sleep(0.05)
                await channel.send(frame(Contacts((Contact(bo.key, (LOOPBACK,), bo.mesh.port),))))
                await until(lambda: bo.key in ann.links)

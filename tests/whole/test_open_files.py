"""Real laptops under the low limits on open files that macOS and some servers set."""

import sys

import pytest
import trio

from tests.net.meshes import open_room, until
from tests.web.pages import Page, play_on, serve
from tests.whole.peers import with_ulimit

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit")

SHORT_GAME = ("--pace", 0, "--max-moves", 20, "--games", 1)


def seat_watchers(url, count):
    for number in range(count):
        page = Page(url, f"Watcher {number}", watching=True)
        page.wait_for(lambda scene: scene["body"]["kind"] != "waiting")


async def join_until_refused(table, address):
    async with open_room() as room:
        for _ in range(20):
            peer = await room.start(address, table=table)
            await until(lambda peer=peer: peer.links or peer.problem)
            if peer.problem:
                break
    return peer.problem


def test_the_command_raises_a_soft_limit_that_its_phones_would_pass(party):
    party.program = with_ulimit("-Sn", 48)
    server, url = serve(party, "--players", 9, *SHORT_GAME)
    pages = [Page(url, f"Phone {number}") for number in range(8)]
    play_on(pages, lambda: server.seen("result"))
    assert server.finish() == 0, server.describe()


def test_at_the_hard_limit_a_newcomer_is_refused_on_either_port_and_the_game_goes_on(party):
    party.program = with_ulimit("-n", 80)
    server, url = serve(party, "--players", 3, *SHORT_GAME)
    pages = [Page(url, "Mei"), Page(url, "Bo")]
    server.wait_for("start")
    with pytest.raises(AssertionError, match="too many files open to serve another browser"):
        seat_watchers(url, 20)
    assert "too many files open" in str(trio.run(join_until_refused, party.table, server.address))
    play_on(pages, lambda: server.seen("result"))
    assert server.finish() == 0, server.describe()
    assert server.record.exists()

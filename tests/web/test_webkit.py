"""One game in WebKit, since every browser on an iPhone is built on it."""

import pytest

from p2pcards import read_record
from tests.web.chromium import play_to_the_end
from tests.web.deals import short_burn
from tests.web.pages import serve
from tests.web.webkit import ENTER
from tests.whole.peers import until

pytestmark = pytest.mark.xdist_group("web")


def test_a_game_of_burn_at_a_locked_table_with_a_reload_in_it(party, webkit):
    server, url = serve(party, *short_burn(party.folder), "--code", "kiwi")
    webkit.open(url)
    until(lambda: webkit.evaluate("document.activeElement?.id == 'name'"))
    webkit.type("Mei" + ENTER)
    server.wait_for("move")
    webkit.open(url.partition("#")[0])
    play_to_the_end(webkit, lambda: webkit.type(ENTER))
    until(lambda: "won" in webkit.evaluate("document.querySelector('.outcome').innerText"))
    server.finish()
    seat = read_record(server.record).players.index("Mei")
    own_moves = [move for move in server.seen("move") if move["player"] == seat]
    assert len(own_moves) > 10
    assert not any("stand_in" in move for move in own_moves)

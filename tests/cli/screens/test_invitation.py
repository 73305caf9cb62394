import pytest
import segno

from p2pcards.peer.commands import InviteAt, ServeBrowsers
from p2pcards.table.core import commands, events
from p2pcards_cli.qr import BLOCKS
from tests.cli.tables import Player, lobby_of

# One at a time, or another test could take the usual port while a server restarts.
pytestmark = pytest.mark.xdist_group("web")

URL = "http://192.168.100.200:47621/#k=0123456789abcdef"
SERVING = events.ServingChanged(events.Invitation(URL, "192.168.100.200", 47621, "123456"))
LOCKED = events.Listening("party", 47620, (), is_locked=True)


def in_the_lobby(*heard, you="Ann", **player):
    ann = Player(**player)
    ann.hear(*heard, lobby_of(you=you))
    return ann


def test_the_whole_code_fits_80_by_24_with_its_margin():
    ann = in_the_lobby()
    ann.press("w")
    assert ann.calls == [ServeBrowsers(True)]
    screen = ann.hear(SERVING)
    assert "http://192.168.100.200:47621" in screen
    assert "123456" in screen
    lines = [text for row in ann.sheet().runs() for style, text in row if style == "qr"]
    drawn = [[BLOCKS.index(cell) >> half & 1 for cell in line] for line in lines for half in (1, 0)]
    assert drawn[:-1] == list(map(list, segno.make_qr(URL, error="l").matrix_iter(border=4)))


def test_with_no_room_or_no_blocks_there_is_still_the_address():
    for screen in (in_the_lobby(SERVING, size=(50, 16)).look(), in_the_lobby(SERVING).look(True)):
        assert "http://192.168.100.200:47621" in screen
        assert "scan" not in screen


def test_a_laptop_on_two_networks_says_which_it_invites_on_and_tab_goes_round_them():
    networks = events.OwnNetwork("wlan0", "10.42.0.1"), events.OwnNetwork("eth0", "10.0.0.5")
    ann = in_the_lobby()
    for this, other in (networks, networks[::-1]):
        invitation = events.Invitation(URL, this.address, 47621, "123456", networks)
        screen = ann.hear(events.ServingChanged(invitation))
        assert f"{this.name}." in screen
        assert f"Tab invite on {other.name}" in screen
        ann.press("tab")
        assert ann.calls[-1] == InviteAt(other.address)
    assert "Tab" not in in_the_lobby(SERVING).look()


def test_enter_is_ready_though_the_code_is_up():
    ann = in_the_lobby(SERVING)
    ann.press("enter")
    assert ann.calls == [commands.SetReady(True)]


def test_at_a_locked_table_the_opener_is_warned_first_and_nobody_else_may_serve():
    ann = in_the_lobby(LOCKED)
    assert "cannot check" in ann.press("w")
    assert ann.calls == []
    ann.press("y")
    assert ann.calls.of(commands.SetOption) == [("browsers", True)]
    assert ann.calls.of(ServeBrowsers) == [(True,)]
    bo = in_the_lobby(LOCKED, you="Bo")
    assert "whoever runs it" in bo.press("w")
    assert bo.calls == []

"""A Windows peer and a Linux one at one table. `make test-windows` runs this, beside Wine."""

import os
import subprocess

import pytest

from tests.whole.peers import COMMAND, Party
from tests.whole.test_failover import finish_alike


def play_a_game(folder, game, host_program, guest_program):
    """They meet by discovery, with a code and names that Windows would be apt to mangle."""
    options = game, "--players", 2, "--pace", 0, "--code", "ca$$h %OS%", "--strategy", "strong"
    with Party(folder, host_program) as party:
        host = party.start("$OS", *options)
        host.wait_for("host", patience_s=300)  # a first start compiles all that it imports
        party.program = guest_program
        guest = party.start("林爽", *options)
        assert [peer.finish(patience_s=300) for peer in (host, guest)] == [0, 0], guest.errors
        assert finish_alike([host, guest])
    assert guest.host == host.name
    for peer in host, guest:
        assert sorted(peer.seen("start")[0]["players"]) == ["$OS", "林爽"]
        assert peer.seen("result")[0]["mismatch"] is None
        assert not peer.errors, peer.errors
    subprocess.run([*guest_program, "verify", host.record], check=True, capture_output=True)


@pytest.mark.parametrize(("game", "host"), [("burn", "Windows"), ("egyptian", "Linux")])
def test_windows_and_linux_play_a_whole_game(game, host, tmp_path):
    windows = ["wine", os.environ["WINDOWS_PYTHON"], "-m", "p2pcards_cli"]
    programs = (windows, COMMAND) if host == "Windows" else (COMMAND, windows)
    play_a_game(tmp_path, game, *programs)

"""Today's code and the first release, at one table and with one data folder."""

import json
import subprocess

import pytest

from p2pcards.store.record_files import read_record
from p2pcards_protocol.text import name_v1
from tests.whole.peers import COMMAND, until
from tests.whole.test_failover import finish_alike

# Paced, so that neither can be over before it is struck.
GAMES = {
    "burn": ("burn", "--rule", "decks=3", "--pace", 15, "--max-moves", 120),
    "egyptian": ("egyptian", "--rule", "decks=4", "--pace", 10, "--max-moves", 120),
}


def seat(party, programs, *arguments):
    """The first opens the table, and so hosts it."""
    peers = []
    for name, party.program in zip(("Ann", "Bo", "Cy"), programs, strict=True):
        peers.append(party.start(name, "--players", 3, *arguments))
        peers[-1].wait_for("host")
    for peer in peers:
        peer.wait_for("move", 20)
    return peers


@pytest.mark.parametrize(("game", "first_host"), [("burn", "released"), ("egyptian", "today's")])
def test_the_host_is_killed_and_one_of_the_other_version_takes_over(
    party, release, game, first_host
):
    one, other = (release, COMMAND) if first_host == "released" else (COMMAND, release)
    host, *guests = seat(party, (one, other, other), *GAMES[game], "--stand-in", 60)
    assert {peer.host for peer in guests} == {host.name}
    host.kill()
    until(lambda: all(guest.host != host.name for guest in guests))

    party.program = one
    back = party.restart(host)
    assert finish_alike([back, *guests], host)
    assert {peer.seen("result")[0]["mismatch"] for peer in (back, *guests)} == {None}
    assert back.host != back.name


def test_data_folders_that_the_release_left_in_mid_game_are_played_on_from(party, release):
    before = seat(party, [release] * 3, *GAMES["burn"], "--stand-in", 60)
    for peer in before:
        peer.process.kill()
    for peer in before:
        peer.finish()
        assert not peer.seen("result")

    party.program = COMMAND
    after = [party.restart(peer) for peer in before]
    assert finish_alike(after, *before)
    assert [peer.seen("start")[0]["you"] for peer in after] == [
        peer.seen("start")[0]["you"] for peer in before
    ]
    checked = subprocess.check_output([*release, "verify", "--json", after[0].record])
    assert json.loads(checked)["ok"]


@pytest.mark.parametrize("feature", [("--minutes", 5), ("--first-to", 3), ("--rule", "tens=on")])
def test_a_table_that_uses_something_new_tells_the_release_to_upgrade(party, release, feature):
    opener = party.start("Ann", "egyptian", "--players", 2, *feature)
    opener.wait_for("host")
    party.program = release
    guest = party.start("Bo", "--connect", opener.address)
    assert guest.finish() == 3
    assert "upgrade" in guest.errors
    until(lambda: "upgrade" in opener.errors, describe=opener.describe)


def test_what_is_new_is_not_asked_of_a_table_that_the_release_hosts(party, release):
    party.program = release
    opener = party.start("Ann", "egyptian", "--players", 2, "--pace", 0, "--max-moves", 30)
    opener.wait_for("host")
    party.program = COMMAND
    guest = party.start("Bo", "egyptian", "--rule", "tens=on", "--connect", opener.address)
    assert finish_alike([opener, guest])
    assert guest.seen("start")[0]["rules"] == {"decks": 1}
    assert "tens" in guest.errors


@pytest.mark.parametrize("host", ["released", "today's"])
def test_names_that_the_release_reads_otherwise(party, release, host):
    """To the release two of these are alike."""
    astronaut, game = "👩\u200d🚀", ("--players", 3, "--pace", 0, "--max-moves", 20)
    players = [("👩🚀", release), (astronaut, COMMAND), ("བསྒྲུབས", COMMAND)]
    peers = []
    for name, party.program in players if host == "released" else reversed(players):
        peers.append(party.start(name, "burn", *game))
        peers[-1].wait_for("host")
    assert [peer.finish() for peer in peers] == [0] * 3
    assert {peer.seen("result")[0]["mismatch"] for peer in peers} == {None}
    assert all(peer.moves == peers[0].moves for peer in peers)
    seen = {peer.name: read_record(peer.record).players for peer in peers}
    assert tuple(map(name_v1, seen[astronaut])) == seen["👩🚀"]
    assert len(set(seen["👩🚀"])) == 3
    assert ({astronaut, "བསྒྲུབས"} <= set(seen[astronaut])) == (host == "today's")
    subprocess.run([*COMMAND, "verify", *(peer.record for peer in peers)], check=True)

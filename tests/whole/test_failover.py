import signal
import sys

import pytest

from p2pcards import read_record
from tests.whole.peers import until

# Long enough to be struck in the middle, and paced so that it cannot be over before then.
GAME = "egyptian", "--rule", "decks=4", "--pace", 10, "--max-moves", 150, "--stand-in", 0.5
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def finish_alike(peers, *lost):
    assert [peer.finish() for peer in peers] == [0] * len(peers)
    moves = [move.to_json() for move in read_record(peers[0].record).moves]
    assert all(peer.moves == moves for peer in peers)
    assert all(peer.moves == moves[: len(peer.moves)] for peer in lost)
    return len({peer.record.read_bytes() for peer in peers}) == 1


def test_one_killed_host_after_another_and_the_same_game(party):
    peers, lost = party.seat(4, *GAME), []
    for _ in range(2):
        until(lambda: len({peer.host for peer in peers} - {peer.name for peer in lost}) == 1)
        count = len(peers[-1].moves)
        peers[-1].wait_for("move", count + 20)
        lost.append(next(peer for peer in peers if peer.name == peers[-1].host))
        peers.remove(lost[-1])
        lost[-1].kill()
        peers[0].wait_for("seats", after=lost[-1].events[-1]["at"])
        until(lambda: len(peers[0].seen("seats")[-1]["stood_in"]) == len(lost))
    assert finish_alike(peers, *lost)


@needs_signals
def test_a_frozen_host_is_replaced_and_catches_up(party):
    host, *guests = party.seat(3, *GAME[:-1], 60)
    host.wait_for("move", 10)
    host.process.send_signal(signal.SIGSTOP)
    until(lambda: all(guest.host != host.name for guest in guests))
    host.process.send_signal(signal.SIGCONT)
    assert finish_alike([host, *guests])


@needs_signals
def test_the_host_of_two_quits_and_the_guest_finishes(party):
    host, guest = party.seat(2, *GAME[:-1], 600)
    host.wait_for("move", 10)
    host.quit()
    assert host.finish() == 130
    assert not list(host.home.rglob("*.journal"))
    assert finish_alike([guest], host)


def test_after_all_crash_and_one_journal_is_cut_the_game_resumes(party):
    before = party.seat(3, *GAME[:-1], 60)
    before[0].wait_for("move", 30)
    for peer in before:
        peer.process.kill()
    for peer in before:
        peer.finish()
    (journal,) = before[2].home.rglob("*.journal")
    journal.write_bytes(journal.read_bytes().rstrip(b"\0")[:-300])

    hurt, first = party.restart(before[2]), party.restart(before[1])
    until(lambda: [e for e in first.seen("paused") if e["why"].endswith(f"for {before[0].name}.")])
    assert not first.seen("host")
    after = [party.restart(before[0]), first, hurt]
    assert finish_alike(after, *before)
    assert "cut short" in hurt.errors
    assert first.seen("resumed")
    assert [p.wait_for("start")["you"] for p in after] == [
        p.seen("start")[0]["you"] for p in before
    ]


def test_the_same_command_finds_the_table_when_the_address_given_has_gone(party):
    ann = party.start("Ann", "--no-discovery", "--port", 0, "--players", 3, *GAME[:-1], 0)
    bo, cy = (party.start(name, "--connect", ann.address, "--port", 0) for name in ("Bo", "Cy"))
    until(lambda: bo.moves and cy.moves)
    # The deal needs only their links to the host, so Bo may not have met Cy yet.
    until(lambda: any(cy.address in path.read_text() for path in bo.home.glob("ways-back/*")))
    for peer in ann, bo:
        peer.process.kill()
    bo.finish()
    eye = party.start("Bo", "--connect", cy.address, "--port", 0, command="watch")
    eye.wait_for("listening")  # with Bo's name and data folder, but not Bo's seat
    assert finish_alike([party.restart(bo), cy], ann, bo)
    assert all(start["you"] is None for start in eye.seen("start"))

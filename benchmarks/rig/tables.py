"""Tables of real processes on loopback, in a folder that is removed afterwards."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from p2pcards import new_record, write_record
from p2pcards.games.game import Json
from tests.cli.terminal import P2PCARDS, PseudoTerminal
from tests.whole.peers import Party, Peer, until


@contextmanager
def new_party() -> Iterator[Party]:
    with TemporaryDirectory(prefix="p2pcards-") as folder, Party(folder) as party:
        yield party


def environment(party: Party, name: str) -> dict[str, str]:
    """For a peer that the party does not start itself."""
    return {"P2PCARDS_HOME": str(party.folder / f"{name}-home"), "P2PCARDS_INTERFACE": "127.0.0.1"}


def play_at_a_terminal(party: Party, name: str, *arguments: object) -> PseudoTerminal:
    command = (*P2PCARDS, "play", "--table", party.table, "--name", name, *arguments)
    return PseudoTerminal(command, env=environment(party, name))


def program(name: str, *arguments: object) -> tuple[str, str]:
    """The options that seat a bot from this folder. It starts in a few milliseconds."""
    command = (sys.executable, "-I", "-S", Path(__file__).with_name(f"{name}.py"), *arguments)
    return "--strategy", f"exec:{shlex.join(map(str, command))}"


def endless_burn(party: Party, names: list[str]) -> tuple[object, ...]:
    """The options of a game that stallers never finish. It holds a deal, and no moves."""
    path = party.folder / "endless.jsonl"
    write_record(new_record("burn", names, {"voluntary_pickup": True}, seed=0), path)
    return "--from", path, "--players", len(names), "--pace", 0, "--max-moves", 100_000


def latest(peer: Peer, kind: str) -> Json | None:
    """Cheap enough to poll while thousands of moves go by."""
    return next((event for event in reversed(peer.events) if event["event"] == kind), None)


def moves_made(peer: Peer) -> int:
    return (latest(peer, "move") or {"seq": 0})["seq"]


def wait_for_moves(peer: Peer, count: int) -> None:
    """However slow the machine, as long as moves keep coming."""
    while (made := moves_made(peer)) < count:
        until(lambda made=made: moves_made(peer) > made, describe=peer.describe)

"""Real `p2pcards` processes on loopback, and the events that they print."""

import json
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

COMMAND = [sys.executable, "-m", "p2pcards_cli"]
PATIENCE_S = 60


def with_ulimit(option, value):
    """The command, as a shell would run it after that `ulimit`."""
    return ["sh", "-c", f'ulimit {option} {value} && exec "$@"', "sh", *COMMAND]


def until(find, patience_s=PATIENCE_S, describe=lambda: ""):
    """Wait for `find` to return something, and return that."""
    deadline = time.perf_counter() + patience_s
    while not (found := find()):
        assert time.perf_counter() < deadline, f"waited {patience_s} s in vain\n{describe()}"
        time.sleep(0.01)
    return found


class Peer:
    """One process. Each event gets an `at`: `perf_counter` when its line was read."""

    def __init__(self, name, arguments, folder, program=COMMAND):
        self.name, self.arguments, self.folder = name, arguments, folder
        self.record = folder / f"{name}.jsonl"
        self.home = folder / f"{name}-home"
        self.events, self._errors = [], []
        self.started_at = time.perf_counter()
        self.process = subprocess.Popen(
            [*program, *arguments, "--json", "--name", name, "--record", str(self.record)],
            env=os.environ | {"P2PCARDS_HOME": str(self.home), "P2PCARDS_INTERFACE": "127.0.0.1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._readers = [
            threading.Thread(target=read, daemon=True)
            for read in (self._read_events, self._read_errors)
        ]
        for reader in self._readers:
            reader.start()

    def _read_events(self):
        with self.process.stdout as lines:
            for line in lines:
                if line.endswith("\n"):
                    self.events.append(json.loads(line) | {"at": time.perf_counter()})

    def _read_errors(self):
        with self.process.stderr as lines:
            for line in lines:
                self._errors.append(line)

    @property
    def errors(self):
        return "".join(self._errors)

    @property
    def address(self):
        return f"127.0.0.1:{self.wait_for('listening')['port']}"

    @property
    def host(self):
        return next((event["name"] for event in reversed(self.seen("host"))), None)

    @property
    def moves(self):
        """As a record holds them."""
        added = ("event", "seq", "stand_in", "at")
        return [{k: v for k, v in event.items() if k not in added} for event in self.seen("move")]

    def seen(self, kind, after=0.0):
        return [event for event in self.events if event["event"] == kind and event["at"] > after]

    def wait_for(self, kind, count=1, after=0.0, patience_s=PATIENCE_S):
        """The `count`th event of that kind."""
        return until(lambda: self.seen(kind, after)[count - 1 :], patience_s, self.describe)[0]

    def describe(self):
        others = [event for event in self.events if event["event"] not in ("move", "race")]
        return f"{self.name}: {len(self.seen('move'))} moves, {others[-8:]}\n{self.errors}"

    def finish(self, patience_s=PATIENCE_S):
        """Its exit status."""
        until(lambda: self.process.poll() is not None, patience_s, self.describe)
        for reader in self._readers:
            reader.join(5)
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.finish()

    def quit(self):
        self.process.send_signal(signal.SIGINT)


class Party:
    """Peers of one table, whose name nobody else has. Leaving the `with` block ends them all."""

    def __init__(self, folder, program=COMMAND):
        self.program = program
        self.folder = Path(folder)
        self.table = f"test-{secrets.token_hex(4)}"
        self.peers = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for peer in self.peers:
            with suppress(OSError):
                peer.process.kill()
        for peer in self.peers:
            peer.process.wait()

    def start(self, name, *arguments, command="bot"):
        return self._start(name, [command, "--table", self.table, *map(str, arguments)])

    def restart(self, peer):
        """The same command again."""
        return self._start(peer.name, peer.arguments)

    def _start(self, name, arguments):
        self.peers.append(Peer(name, arguments, self.folder, self.program))
        return self.peers[-1]

    def seat(self, count, *arguments):
        """That many bots, once they have been dealt to; the host first."""
        names = ["Ann", "Bo", "Cy", "Di", "Ed"] + [f"P{number}" for number in range(5, count)]
        peers = [self.start(name, "--players", count, *arguments) for name in names[:count]]
        for peer in peers:
            peer.wait_for("start")
        return sorted(peers, key=lambda peer: peer.name != peers[0].host)

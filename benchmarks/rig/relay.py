"""A delaying link on loopback: a process that passes TCP on, each piece late and in order."""

import random
import select
import socket
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass, field
from time import perf_counter

import psutil

from benchmarks.rig import ROOT
from benchmarks.rig.report import check

RESEND_MS = 200
"""What a lost packet costs TCP on Linux, at the least."""


@dataclass(frozen=True)
class Link:
    """Down is toward whoever dialled. Jitter is the mean of an exponential delay, each way."""

    down_ms: float
    up_ms: float
    jitter_ms: float = 0.0
    loss: float = 0.0


@dataclass(frozen=True)
class Relay:
    pid: int
    address: str

    def check_carries_all(self, pid: int, links: int) -> None:
        """Call it last. Peers tell each other their own addresses, and a link that breaks is
        made again there, so one that still runs through the relay has always done so.
        """
        own_ends = {each.laddr for each in _connections(self.pid)}
        far_ends = [each.raddr for each in _connections(pid)]
        check(
            len(far_ends) == links and own_ends.issuperset(far_ends),
            f"{links} links should run through the relay, but they go to {far_ends}",
        )


def _connections(pid: int) -> list:
    connections = psutil.Process(pid).net_connections("tcp")
    return [each for each in connections if each.status == psutil.CONN_ESTABLISHED]


@contextmanager
def relay_to(port: int, link: Link, seed: int = 0) -> Iterator[Relay]:
    command = [sys.executable, "-m", __name__, *map(str, (port, seed, *astuple(link)))]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=ROOT) as process:
        yield Relay(process.pid, f"127.0.0.1:{int(process.stdout.readline())}")


@dataclass
class _Way:
    to: socket.socket
    delay_ms: float
    in_flight: deque[tuple[float, bytes]] = field(default_factory=deque)

    def land(self) -> None:
        while self.in_flight and self.in_flight[0][0] <= perf_counter():
            with suppress(OSError):  # the other way will find this end closed
                if data := self.in_flight.popleft()[1]:
                    self.to.sendall(data)
                else:
                    self.to.shutdown(socket.SHUT_WR)


def _serve(port: int, link: Link, rng: random.Random) -> None:
    """Until standard input closes. `select` is used for its timeout, which is in microseconds."""
    door = socket.create_server(("127.0.0.1", 0))
    print(door.getsockname()[1], flush=True)
    ways: list[_Way] = []
    open_ends: dict[socket.socket, _Way] = {}
    while True:
        due = [way.in_flight[0][0] for way in ways if way.in_flight]
        wait_s = max(0.0, min(due) - perf_counter()) if due else None
        for ready in select.select([sys.stdin, door, *open_ends], [], [], wait_s)[0]:
            if ready is sys.stdin:
                return
            if ready is door:
                near, far = door.accept()[0], socket.create_connection(("127.0.0.1", port))
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                open_ends |= {near: _Way(far, link.up_ms), far: _Way(near, link.down_ms)}
                ways += open_ends[near], open_ends[far]
                continue
            data = _read(ready)
            way = open_ends[ready] if data else open_ends.pop(ready)
            delay_ms = way.delay_ms + link.jitter_ms * rng.expovariate(1)
            delay_ms += RESEND_MS * (rng.random() < link.loss)
            way.in_flight.append((perf_counter() + delay_ms / 1000, data))
        for way in ways:
            way.land()


def _read(end: socket.socket) -> bytes:
    try:
        return end.recv(1 << 16)
    except OSError:
        return b""


if __name__ == "__main__":
    _serve(int(sys.argv[1]), Link(*map(float, sys.argv[3:])), random.Random(int(sys.argv[2])))

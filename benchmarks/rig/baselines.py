"""What the machine can do at best: a bare round trip between processes, and a disk sync."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgpack
import trio

from benchmarks.rig import ROOT

_MESSAGE = {"seq": 12, "player": 1, "do": "play", "cards": ["9S"]}
_FRAME_BYTES = 100


@contextmanager
def echo_port() -> Iterator[int]:
    command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=ROOT) as process:
        yield int(process.stdout.readline())


def round_trips_s(address: str, count: int, pause_s: float = 0.0) -> list[float]:
    """One small message with trio and msgpack over plain TCP."""

    async def ask() -> list[float]:
        host, port = address.split(":")
        times_s = []
        async with await trio.open_tcp_stream(host, int(port)) as stream:
            for _ in range(count):
                await trio.sleep(pause_s)
                began = time.perf_counter()
                await stream.send_all(msgpack.packb(_MESSAGE))
                msgpack.unpackb(await stream.receive_some())
                times_s.append(time.perf_counter() - began)
        return times_s

    return trio.run(ask)


def syncs_s(folder: Path, count: int, pause_s: float) -> list[float]:
    """Write a move's worth into room that is already there, as a journal does, and sync it."""
    times_s = []
    with (folder / "synced").open("wb", buffering=0) as file:
        file.write(bytes(_FRAME_BYTES * count))
        os.fsync(file.fileno())
        file.seek(0)
        for _ in range(count):
            time.sleep(pause_s)
            began = time.perf_counter()
            file.write(b"x" * _FRAME_BYTES)
            _sync(file.fileno())
            times_s.append(time.perf_counter() - began)
    return times_s


def _sync(file: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        fcntl.fcntl(file, fcntl.F_FULLFSYNC)
    else:
        os.fdatasync(file)


async def _echo(stream: trio.SocketStream) -> None:
    with suppress(trio.BrokenResourceError):
        async for data in stream:
            await stream.send_all(msgpack.packb(msgpack.unpackb(data)))


async def _serve() -> None:
    """Until standard input closes."""
    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    print(listeners[0].socket.getsockname()[1], flush=True)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(trio.serve_listeners, _echo, listeners)
        await trio.to_thread.run_sync(sys.stdin.read)
        nursery.cancel_scope.cancel()


if __name__ == "__main__":
    trio.run(_serve)

"""Pages with no browser, in a process of their own: the load that phones put on a laptop."""

import select
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.rig import ROOT
from benchmarks.rig.report import check
from tests.cli.terminal import PseudoTerminal
from tests.web.pages import Page

MOVE_EVERY_S = 0.4


@contextmanager
def crowd_at(server: PseudoTerminal, port: int, pages: int, *, watching: bool) -> Iterator[None]:
    url = f"http://127.0.0.1:{port}/"
    command = [sys.executable, "-m", __name__, url, str(pages), *["watching"] * watching]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=ROOT) as process:
        server.wait_for(lambda: select.select([process.stdout], [], [], 0)[0])
        check(process.stdout.readline(), "the pages could not sit down")
        yield
        check(process.poll() is None, "the pages did not stay")


def _play(url: str, count: int, *, watching: bool) -> None:
    """Until standard input closes."""
    pages = [Page(url, f"Phone {number}", watching=watching) for number in range(count)]
    for page in pages:
        page.wait_for(lambda scene: scene["body"]["kind"] != "message")
    print(flush=True)
    while not select.select([sys.stdin], [], [], MOVE_EVERY_S)[0]:
        for page in pages:
            if (page.game or {}).get("is_due"):
                page.act("move")
                break


if __name__ == "__main__":
    _play(sys.argv[1], int(sys.argv[2]), watching="watching" in sys.argv[3:])

"""Races with known reactions at a table that serves browsers."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from benchmarks.rig.chromium import ChromiumPage, chromium_page
from benchmarks.rig.crowd import crowd_at
from benchmarks.rig.hands import Hands
from benchmarks.rig.races import GUEST, HOST, NAMES, Plan, Race, host_options, judged_races, tap_all
from benchmarks.rig.relay import Link, relay_to
from benchmarks.rig.tables import new_party, play_at_a_terminal
from tests.cli.terminal import ESCAPE, PseudoTerminal
from tests.whole.peers import Party, until

FIRST_SCREEN = "What is your name?"


def race_pages(links: Sequence[Link], plans: Sequence[Plan], seed: int) -> list[Race]:
    """Two pages, each on its own link, served by a terminal that only watches."""
    with new_party() as party, ExitStack() as stack:
        server, port, record = _serve(party, stack, "Laptop", plans)
        watch(server)
        stack.enter_context(_drained(server))
        pages = [
            _sit(stack, NAMES[seat], port, link, seed + seat) for seat, link in enumerate(links)
        ]
        real_s = tap_all(Hands(pages), plans)
        until(record.exists)
        return judged_races(plans, real_s, record)


def race_terminal_and_page(link: Link, plans: Sequence[Plan], seed: int) -> list[Race]:
    """The terminal is the one that serves."""
    with new_party() as party, ExitStack() as stack:
        server, port, record = _serve(party, stack, NAMES[HOST], plans)
        real_s = tap_all(Hands([server, _sit(stack, NAMES[GUEST], port, link, seed)]), plans)
        server.wait_for(record.exists)
        return judged_races(plans, real_s, record)


def race_while_serving(pages: int, link: Link, plans: Sequence[Plan], seed: int) -> list[Race]:
    """Two terminals, of which the host also sends every move to so many pages."""
    with new_party() as party, ExitStack() as stack:
        server, port, record = _serve(party, stack, NAMES[HOST], plans)
        listening = psutil.Process(server.process.pid).net_connections("tcp")
        (peer_port,) = {each.laddr.port for each in listening} - {port}
        stack.enter_context(crowd_at(server, port, pages, watching=True))
        relay = stack.enter_context(relay_to(peer_port, link, seed))
        guest = play_at_a_terminal(party, NAMES[GUEST], "--connect", relay.address, "--port", 0)
        real_s = tap_all(Hands([server, stack.enter_context(guest)]), plans)
        server.wait_for(record.exists)
        return judged_races(plans, real_s, record)


def web_port(server: PseudoTerminal) -> int:
    """Read from the invitation, which is then closed."""
    port = int(server.wait_for(r"http://127\.0\.0\.1:(\d+)\s")[1])
    server.press(ESCAPE)
    server.wait_for("What we play")
    return port


def watch(terminal: PseudoTerminal) -> None:
    terminal.press("v")
    terminal.wait_for(r"\(you\).*watching")


def _serve(
    party: Party, stack: ExitStack, name: str, plans: Sequence[Plan]
) -> tuple[PseudoTerminal, int, Path]:
    record = party.folder / "played.jsonl"
    options = (*host_options(party, plans), "--record", record, "--web")
    server = stack.enter_context(play_at_a_terminal(party, name, *options))
    return server, web_port(server), record


def _sit(stack: ExitStack, name: str, port: int, link: Link, seed: int) -> ChromiumPage:
    relay = stack.enter_context(relay_to(port, link, seed))
    page = stack.enter_context(chromium_page())
    page.open(f"http://{relay.address}/", FIRST_SCREEN)
    page.sit(name)
    return page


@contextmanager
def _drained(terminal: PseudoTerminal) -> Iterator[None]:
    """Nobody looks at it, but it must not wait for a reader."""
    stop = threading.Event()

    def drain() -> None:
        while not stop.wait(0.05):
            terminal.discard_output()

    (thread := threading.Thread(target=drain)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()

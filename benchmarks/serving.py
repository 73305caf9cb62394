"""What serving browsers costs a guest and the laptop. It needs Chromium and Linux.

The page is loaded in Chromium, through the good Wi-Fi link. Then twelve pages with no browser play
Burn, while the laptop's own player watches and opens the menu again and again. The baseline is
a table of twelve bots, with nothing served.
"""

import random
from contextlib import ExitStack
from statistics import median
from time import perf_counter

from benchmarks.client import cpu_s, peak_mb
from benchmarks.fairness import LINKS
from benchmarks.rig.chromium import chromium_page
from benchmarks.rig.crowd import crowd_at
from benchmarks.rig.page_races import FIRST_SCREEN, watch, web_port
from benchmarks.rig.relay import relay_to
from benchmarks.rig.report import check, duration, options, percentile, print_table
from benchmarks.rig.tables import new_party, play_at_a_terminal
from p2pcards.web.routes import page_files
from tests.cli.terminal import PseudoTerminal

PAGES = 12
_ALONE = ("--no-discovery", "--port", 0)
_IN_THE_MENU = "language:"


def guest_rows(loads: int) -> list[tuple[str, ...]]:
    first_s, lobby_s, back_s = [], [], []
    with new_party() as party, ExitStack() as stack:
        server = stack.enter_context(play_at_a_terminal(party, "Ann", "--web", *_ALONE))
        relay = stack.enter_context(relay_to(web_port(server), LINKS["Good Wi-Fi"]))
        for _ in range(loads):
            with chromium_page() as page:
                page.warm_up(f"http://{relay.address}/icon.svg")
                first_s.append(page.open(f"http://{relay.address}/", FIRST_SCREEN))
                sat_at = page.sit("Mei")
                lobby_s.append(page.wait_for("Players") - sat_at)
                back_s.append(page.open(f"http://{relay.address}/", "Players"))
            server.discard_output()
    size_kb = sum(len(body) for body, _ in page_files().values()) / 1000
    times = {
        f"Address to name box, with {size_kb:.0f} kB of files": first_s,
        "Enter to lobby": lobby_s,
        "Reload to the same seat": back_s,
    }
    return [(name, duration(median(each)), duration(max(each))) for name, each in times.items()]


def laptop_row(pages: int, presses: int) -> tuple[object, ...]:
    with new_party() as party, ExitStack() as stack:
        company = ("--web",) if pages else ("--bots", PAGES - 1)
        options = (*company, "--players", PAGES, *_ALONE)
        own = stack.enter_context(play_at_a_terminal(party, "Ann", *options))
        if pages:
            port = web_port(own)
            watch(own)
            stack.enter_context(crowd_at(own, port, pages, watching=False))
        own.wait_for("Stock")
        if not pages:  # bots do not play with no person seated, so this one resigns to a bot
            own.press("vy")
            own.wait_for("A bot is playing for you|bot for you")
        pid, began, rng = own.process.pid, perf_counter(), random.Random(0)
        used_s = cpu_s(pid)
        times_ms = [_press_ms(own, rng) for _ in range(presses)]
        load, size_mb = (cpu_s(pid) - used_s) / (perf_counter() - began), peak_mb(pid)
    slow_ms = percentile(times_ms, 0.95)
    return (
        pages,
        f"{median(times_ms):.1f} · {slow_ms:.1f} · {max(times_ms):.1f} ms",
        f"{load:.0%}",
        f"{size_mb:.0f} MB",
    )


def _press_ms(terminal: PseudoTerminal, rng: random.Random) -> float:
    """At a random instant, so that some keys meet a move on its way to the pages."""
    due_at = perf_counter() + rng.uniform(0.02, 0.1)
    while (left_s := due_at - perf_counter()) > 0:
        terminal.read(left_s)
    pressed_at = terminal.press("o")
    while not ((shown_at := terminal.read(1)) and _IN_THE_MENU in terminal.text):
        check(perf_counter() < pressed_at + 10, f"the key did not open the menu:\n{terminal.text}")
    terminal.press("o")
    terminal.wait_for(lambda: _IN_THE_MENU not in terminal.text)
    return 1000 * (shown_at - pressed_at)


def main() -> None:
    loads, presses = (1, 10) if options(__doc__).parse_args().quick else (5, 100)
    print_table(("A guest", "Median", "Worst"), guest_rows(loads))
    print_table(
        ("Browsers", "Own key, median · 95% · worst", "CPU", "Peak memory"),
        [laptop_row(pages, presses) for pages in (0, PAGES)],
    )


if __name__ == "__main__":
    main()

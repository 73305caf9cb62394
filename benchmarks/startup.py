"""From typing a command to its help, or to the deal at an open table."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

from benchmarks.rig.report import duration, options, print_table
from benchmarks.rig.tables import environment, new_party
from tests.cli.terminal import P2PCARDS, PseudoTerminal
from tests.whole.peers import Party, Peer

_LIBRARIES = "import cryptography.x509, msgpack, msgspec, trio, typer, zeroconf"


def command_s(*command: str) -> float:
    began = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - began


def open_table(party: Party) -> Peer:
    host = party.start("Ann", "--players", 2, "--port", 0)
    host.wait_for("host")
    return host


def bot_dealt_s(*, by_address: bool) -> float:
    with new_party() as party:
        host = open_table(party)
        guest = party.start("Bo", "--port", 0, *(("--connect", host.address) if by_address else ()))
        return guest.wait_for("start")["at"] - guest.started_at


def person_dealt_s() -> float:
    with new_party() as party:
        open_table(party)
        command = (*P2PCARDS, "play", "--table", party.table, "--name", "Bo", "--port", 0)
        began = perf_counter()
        with PseudoTerminal(command, env=environment(party, "Bo")) as terminal:
            terminal.wait_for("Raised to go face up")
            return perf_counter() - began


def row(name: str, measure: Callable[[], float], baseline: str, trials: int) -> tuple[object, ...]:
    # Taking turns spreads the machine's ups and downs over both alike.
    pairs = [(measure(), command_s(sys.executable, "-c", baseline)) for _ in range(trials)]
    times_s, baselines_s = zip(*pairs, strict=True)
    return (
        name,
        trials,
        duration(median(times_s)),
        duration(max(times_s)),
        duration(median(baselines_s)),
    )


def main() -> None:
    trials = 1 if options(__doc__).parse_args().quick else 5
    help_s = partial(command_s, *P2PCARDS, "--help")
    help_s(), person_dealt_s()  # not counted: Python may have to compile the code first
    deals = {
        "`bot`, to the deal": (partial(bot_dealt_s, by_address=False), _LIBRARIES),
        "`bot --connect`, to the deal": (partial(bot_dealt_s, by_address=True), _LIBRARIES),
        "`play`, to cards on screen": (person_dealt_s, f"{_LIBRARIES}, urwid"),
    }
    print_table(
        ("Command", "Trials", "Median", "Worst", "Libraries alone"),
        [
            row("`--help`", help_s, "import typer", 4 * trials),
            *(row(name, *deal, trials) for name, deal in deals.items()),
        ],
    )


if __name__ == "__main__":
    main()

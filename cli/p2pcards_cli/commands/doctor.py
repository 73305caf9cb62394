"""`p2pcards doctor`."""

from typing import Annotated

import typer

from p2pcards_cli.commands.options import Lang
from p2pcards_cli.commands.table_options import Interface
from p2pcards_cli.commands.tables import Wait

_WIDEST = 100


def doctor(
    connect: Annotated[
        list[str] | None,
        typer.Option(
            "--connect",
            metavar="HOST[:PORT]",
            help="Also check the way to this peer: give the address that its lobby shows.",
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=1, max=65535, help="Check this port, not 47620."),
    ] = None,
    interface: Interface = None,
    wait: Wait = 2.0,
    lang: Lang = None,
) -> None:
    """Find out why peers cannot see each other, and what to do.

    Checks the data folder, the interfaces, the port, multicast, and each peer that can be found,
    with its version. Exit status 1 means that it found a problem.

    \b
    Examples:
      p2pcards doctor
      p2pcards doctor --connect 192.168.1.20
    """
    import sys
    from shutil import get_terminal_size

    from p2pcards.base.words import Words
    from p2pcards.net.network import Network
    from p2pcards.peer.doctor import diagnose
    from p2pcards_cli.console import language_for
    from p2pcards_cli.running import run
    from p2pcards_cli.wrapping import width_of, wrap
    from p2pcards_protocol.handshake import RELEASE, VERSION

    say = language_for(lang).say
    labels = {"ok": say(Words("ok")), "note": say(Words("note")), "problem": say(Words("PROBLEM"))}
    margin = max(map(width_of, labels.values())) + 2
    room = max(min(get_terminal_size().columns - 1, _WIDEST) - margin, 20)
    network = Network("", connect=tuple(connect or ()), port=port, interface=interface)

    async def report() -> int:
        problems = 0
        async for finding in diagnose(network, wait):
            problems += finding.level == "problem"
            label = labels[finding.level]
            lines = wrap(say(finding.words), room) if sys.stdout.isatty() else [say(finding.words)]
            text = ("\n" + " " * margin).join(lines)
            print(label + " " * (margin - width_of(label)) + text, flush=True)
        return problems

    print(say(Words("p2pcards {release}, protocol {version}", release=RELEASE, version=VERSION)))
    raise typer.Exit(1 if run(report) else 0)

"""`join`: a seat at a real table for the caller's own trio program."""

import logging
import os
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from time import perf_counter

import trio

from p2pcards.base.exception_groups import ungrouped
from p2pcards.base.words import Problem
from p2pcards.games.catalog import DEFAULT_GAME, find_game, find_typed_game
from p2pcards.net.errors import BadOption, TableUnreachable
from p2pcards.net.network import Network, table_meant
from p2pcards.peer.joined_seat import JoinedSeat, SeatLines
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core import commands
from p2pcards.table.core.events import Event, GameCalledOff, Listening, LobbyShown, Notice
from p2pcards.table.local_player import LocalPlayer
from p2pcards_protocol.lobby import MAX_PACE_MS, Options

_log = logging.getLogger("p2pcards.join")


@asynccontextmanager
async def join(
    game: str | None = None,
    *,
    name: str | None = None,
    table: str | None = None,
    code: str | None = None,
    connect: str | Sequence[str] | None = None,
    interface: str | None = None,
    players: int | None = None,
    rules: Mapping[str, int | bool | str] | None = None,
    pace: int | None = None,
) -> AsyncIterator[JoinedSeat]:
    """Sit down for one game at the table on this LAN, or open it, as `p2pcards bot` does.

        async with join(name="Ann") as seat:
            async for turn in seat:
                await seat.play(turn.legal[0])
        print(seat.places)

    `pace` is in milliseconds. Raises BadRules, ValueError for another bad argument, and
    ConnectionError if the table cannot be reached or refuses the seat.
    """
    lines, listening, left = SeatLines(), trio.Event(), trio.Event()
    blocked_by = None

    def show(event: Event) -> None:
        nonlocal blocked_by
        match event:
            case Listening():
                listening.set()
            case Notice(words, warning=True) | GameCalledOff(words):
                _log.warning("%s", words)
            case LobbyShown(blocked=True) if event.waiting != blocked_by:
                _log.warning("%s", blocked_by := event.waiting)

    async def sit() -> None:
        with _as_built_in_errors():
            await peer.run()
        listening.set()
        lines.close()
        left.set()

    player = LocalPlayer(name or "", "bot", _options(game, players, rules, pace), 1, perf_counter())
    peer = Peer(PeerSetup(_network(table, code, connect, interface), player, lines), show)
    with ungrouped():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(sit)
            await listening.wait()
            try:
                yield JoinedSeat(lines)
            finally:
                peer.submit(commands.LeaveTable())
                await left.wait()  # so that an error in the block still hands the table over


def _network(
    table: str | None, code: str | None, connect: str | Sequence[str] | None, interface: str | None
) -> Network:
    if table is not None and not table.strip():
        raise ValueError("The table's name is empty. Give one, or leave it out.")
    addresses = (connect,) if isinstance(connect, str) else tuple(connect or ())
    interface = interface or os.environ.get("P2PCARDS_INTERFACE") or None
    return Network(table_meant(table, addresses), code, addresses, None, not addresses, interface)


def _options(
    game: str | None,
    players: int | None,
    rules: Mapping[str, int | bool | str] | None,
    pace: int | None,
) -> Options:
    if not isinstance(players, int | None):
        raise ValueError(f"players is a whole number, not {players!r}.")
    if pace is not None and not (isinstance(pace, int) and 0 <= pace <= MAX_PACE_MS):
        raise ValueError(f"pace is whole milliseconds from 0 to {MAX_PACE_MS}, not {pace!r}.")
    game = None if game is None else find_typed_game(game).name
    find_game(game or DEFAULT_GAME).settle_rules(2 if players is None else players, rules or {})
    return Options(game=game, rules=dict(rules or {}), players=players, pace_ms=pace)


@contextmanager
def _as_built_in_errors() -> Iterator[None]:
    """Raise Python's own errors in place of ours, since a caller can name and catch those."""
    try:
        yield
    except TableUnreachable as problem:
        raise ConnectionError(str(problem)) from None
    except BadOption as problem:
        raise ValueError(str(problem)) from None
    except Problem as problem:
        raise RuntimeError(str(problem)) from None

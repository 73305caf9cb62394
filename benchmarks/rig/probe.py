"""A guest at a game of Burn that times its own moves, through the commands that the screens use.

Arguments: the address to connect to, and the seconds to wait before each move. Each line of input
says how many moves to time next. For each it prints its seconds, and 1 if it turned up a card or
else 0. Between those rounds it keeps the table waiting.
"""

import sys
from time import perf_counter

import trio

from benchmarks.rig.staller import choose
from p2pcards.net.network import Network
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core import commands
from p2pcards.table.core.events import Event, TurnShown
from p2pcards.table.local_player import LocalPlayer
from p2pcards_protocol.lobby import Options

NAME = "Probe"
THINK_S = 0.01
"""Long enough for the table to have come to rest after the move before."""
_PATIENCE_S = 600


async def time_moves(address: str, think_s: float) -> None:
    post, turns = trio.open_memory_channel[tuple[TurnShown, float]](float("inf"))

    def show(event: Event) -> None:
        if isinstance(event, TurnShown) and not event.bot:
            post.send_nowait((event, perf_counter()))

    network = Network("", connect=(address,), port=0, discovery=False)
    peer = Peer(PeerSetup(network, LocalPlayer(NAME, "bot", Options(), None, perf_counter())), show)

    async def play() -> None:
        pressed_at, stock = None, 0
        count, timed = 0, []
        async for turn, at in turns:
            if not turn.last:
                pressed_at = None  # a new game
            elif pressed_at and turn.last.get("player") == turn.seat:
                if turn.last["do"] != "arrange":
                    turned_up = turn.last["do"] == "blind" or len(turn.view["stock"]) < stock
                    timed.append(f"{at - pressed_at} {turned_up:d}")
                pressed_at = None
            peer.submit(commands.Drawn(turn, at))
            if turn.due and not pressed_at:
                if len(timed) == count:
                    print(*timed, "done", sep="\n", flush=True)
                    count, timed = int(await trio.to_thread.run_sync(sys.stdin.readline) or 0), []
                    if not count:
                        return
                move, stock = choose(list(turn.legal)), len(turn.view["stock"])
                await trio.sleep(think_s)
                peer.submit(commands.MakeMove(turn, move, pressed_at := perf_counter()))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(peer.run)
        with trio.fail_after(_PATIENCE_S):
            await play()
        nursery.cancel_scope.cancel()


if __name__ == "__main__":
    trio.run(time_moves, sys.argv[1], float(sys.argv[2]))

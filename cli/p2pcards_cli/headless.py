"""A peer with nobody at the keys: its events are printed, as JSON lines or in words."""

import json
from collections.abc import Callable, Iterable, Iterator

import trio

from p2pcards.base.words import Words
from p2pcards.client.language import say
from p2pcards.games.game import Json
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core import events
from p2pcards_cli.printer import Printer


def run_headless(setup: PeerSetup, *, as_json: bool, ascii_only: bool) -> None:
    printer = Printer(on_failure=lambda: peer.leave())
    lines: Callable[[events.Event], Iterable[str]]
    if as_json:
        lines = JsonLines(printer.warn).lines
    else:
        from p2pcards.client.narrator import Narrator

        lines = Narrator(ascii_only).lines

    def show(event: events.Event) -> None:
        if isinstance(event, events.Notice):
            printer.warn(say(event.words))
        elif text := "".join(line + "\n" for line in lines(event)):
            printer.write(text)

    peer = Peer(setup, show)
    trio.run(peer.run)
    if printer.error and not isinstance(printer.error, BrokenPipeError):  # as `head` leaves it
        raise printer.error


class JsonLines:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._blocked_by: Words | None = None

    def lines(self, event: events.Event) -> Iterator[str]:
        if trouble := self._trouble(event):
            self._warn(say(trouble))
        if data := as_json(event):
            yield json.dumps(data)

    def _trouble(self, event: events.Event) -> Words | None:
        if isinstance(event, events.GameEnded) and event.mismatch:
            return Words("WARNING: {warning}", warning=event.mismatch)
        if isinstance(event, events.LobbyShown):
            before, self._blocked_by = self._blocked_by, event.waiting if event.blocked else None
            return self._blocked_by if self._blocked_by != before else None
        return event.why if isinstance(event, events.GameCalledOff) else None


def as_json(event: events.Event) -> Json | None:
    match event:
        case events.MoveMade(seq, move):
            return {"event": "move", "seq": seq, **move}
        case events.RaceJudged(seq, taps, too_close, amended):
            return {
                "event": "late_tap" if amended else "race",
                "seq": seq,
                "taps": [{"player": tap.player, "ms": tap.ms} for tap in taps],
                "too_close": too_close,
            }
        case events.Listening(table, port, addresses):
            return {"event": "listening", "port": port, "table": table, "addresses": addresses}
        case events.HostSettled(name):
            return {"event": "host", "name": name}
        case events.GameStarted(_, game, seats, rules, you):
            players = [seat.name for seat in seats]
            return {"event": "start", "game": game, "players": players, "rules": rules, "you": you}
        case events.SeatsChanged(away, stood_in):
            return {"event": "seats", "away": sorted(away), "stood_in": sorted(stood_in)}
        case events.Paused(why):
            return {"event": "paused", "why": str(why)}
        case events.Resumed(why):
            return {"event": "resumed", "why": str(why)}
        case events.GameCalledOff(why):
            return {"event": "called_off", "why": str(why)}
        case events.GameEnded(_, places, _, _, mismatch):
            return {"event": "result", "places": places, "mismatch": mismatch and str(mismatch)}
    return None

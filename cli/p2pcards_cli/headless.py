"""A peer with nobody at the keys: its events are printed, as JSON lines or in words."""

import json
from collections.abc import Callable, Iterable, Iterator

import msgspec

from p2pcards.base.words import Words
from p2pcards.client.language import Language
from p2pcards.games.game import Json
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core import commands, events
from p2pcards_cli.console import spelling_for
from p2pcards_cli.printer import Printer
from p2pcards_cli.qr import qr_for_a_terminal
from p2pcards_cli.running import run, stopping_on_signal


def run_headless(setup: PeerSetup, language: Language, *, as_json: bool, ascii_only: bool) -> None:
    printer = Printer(language, on_failure=lambda: peer.submit(commands.LeaveTable()))
    lines = JsonLines(printer.warn).lines if as_json else _in_words(language, ascii_only)

    def show(event: events.Event) -> None:
        if isinstance(event, events.ServingChanged) and not (as_json or ascii_only):
            printer.write(qr_for_a_terminal(event.invitation))
        if isinstance(event, events.Notice):
            printer.warn(event.words)
        else:
            printer.write("".join(line + "\n" for line in lines(event)))

    async def sit() -> None:
        async with stopping_on_signal(lambda: peer.submit(commands.LeaveTable())):
            await peer.run()

    peer = Peer(setup, show)
    with printer:
        run(sit)


def _in_words(language: Language, ascii_only: bool) -> Callable[[events.Event], Iterable[str]]:
    from p2pcards.client.evening.evening import Evening
    from p2pcards.client.evening.narrator import Narrator

    narrator = Narrator(Evening(spelling_for(ascii_only=ascii_only)))
    return lambda event: map(language.say, narrator.hear(event))


class JsonLines:
    def __init__(self, warn: Callable[[Words], None]) -> None:
        self._warn = warn
        self._blocked_by: Words | None = None

    def lines(self, event: events.Event) -> Iterator[str]:
        if trouble := self._trouble(event):
            self._warn(trouble)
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
            return {"event": "move", "seq": seq, **move, **_marks(event)}
        case events.RaceJudged(seq, taps, too_close, amended):
            return {
                "event": "late_tap" if amended else "race",
                "seq": seq,
                "taps": msgspec.to_builtins(list(taps)),
                "too_close": too_close,
            }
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
    return _of_the_table(event)


def _of_the_table(event: events.Event) -> Json | None:
    match event:
        case events.Listening(table, port, addresses):
            return {"event": "listening", "port": port, "table": table, "addresses": addresses}
        case events.ServingChanged(events.Invitation(url=url, pin=pin)):
            return {"event": "web", "url": url} | ({"pin": pin} if pin else {})
        case events.HostSettled(name):
            return {"event": "host", "name": name}
        case events.EveningWon(winner):
            return {"event": "evening_won", "name": winner.name, "points": winner.points}
    return None


def _marks(made: events.MoveMade) -> Json:
    """Give the keys that only a stand-in's move has, or a jump."""
    marks: Json = {"stand_in": True} if made.stand_in else {}
    return marks if made.jump_ms is None else marks | {"jump_ms": made.jump_ms}

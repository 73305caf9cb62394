"""The games that this peer is not in: which to join, which are over, and one that it gave up."""

from collections.abc import Iterable

from p2pcards.base.words import Words
from p2pcards.games.records import Record
from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import Discard, Opened
from p2pcards.table.core.events import GameEnded, Notice
from p2pcards.table.core.record_transfer import RecordSender
from p2pcards.table.deal.terms import SignedGame
from p2pcards.table.match import Match
from p2pcards.table.player.missed_ending import MissedEnding
from p2pcards_protocol.lobby import Presence
from p2pcards_protocol.log import Over, RecordPart, RequestCharter
from p2pcards_protocol.shuffle import Charter

_GAMES_KEPT = 64
_STUCK_S = 6.0
"""A game with no host for less than this may only be choosing one."""


class OtherGames:
    def __init__(self, ctx: Context, over: Iterable[bytes], records: RecordSender) -> None:
        self._ctx = ctx
        self._records = records
        self._is_final = dict.fromkeys(over, True)
        self._asked: dict[bytes, Presence] = {}
        self.set_aside: dict[bytes, Opened] = {}
        self._waited_with: set[bytes] = set()
        self.called_off: list[bytes] = []
        """Shuffles since the last game in which this peer gave its seed to no end."""

    def enter(self, signed: SignedGame) -> None:
        """Note that this peer goes to that game. With a seat in it, it needs no other journal."""
        self._is_final.pop(signed.id, None)
        if self._ctx.me in signed.electors:
            self.set_aside.clear()

    def put_aside(self, match: Match) -> None:
        """Keep the journal: if the game was dealt, or goes on after all, it may need this vote."""
        there = {key for key, p in self._ctx.presences().items() if p.game == match.id}
        self._waited_with = there if match.log.has_begun else set()
        if match.log.is_stored:
            self.set_aside[match.id] = match.log.as_page()
        if (
            match.log.me.incarnation == match.signed.incarnation_of(self._ctx.me)
            and not match.log.has_begun
        ):
            self.called_off[:] = dict.fromkeys([*self.called_off, match.id])

    def end(self, match: Match, *, is_final: bool) -> None:
        """Be done with the game: for good, or unless it turns out to be going on."""
        self.called_off.clear()
        self._is_final = dict([*self._is_final.items(), (match.id, is_final)][-_GAMES_KEPT:])
        self.set_aside.pop(match.id, None)
        if isinstance(match.outcome, GameEnded):
            self._records.note_result(match.id, match.outcome.record)
        if match.log.is_stored or is_final:
            self._ctx.emit(Discard(over=match.id if is_final else None))

    def forget(self, key: bytes) -> None:
        """Ask this peer again about its game, when there is a chance."""
        self._asked.pop(key, None)

    def see(self, key: bytes, presence: Presence, match: Match | None, is_free: bool) -> None:
        """Tell a peer that its game is over, or if `is_free` ask to be let into it."""
        if presence.game is None or (match and match.id == presence.game):
            return
        if self._is_over(key, presence):
            if presence.host is None:
                self._ctx.send(key, Over(presence.game))
            return
        if is_free:
            self._ask(key, presence)
        if _is_stuck(presence):
            self._ctx.wake_in(_STUCK_S, self._tell_of_stuck)

    def look_again(self) -> None:
        """Look afresh at the others' games, since this peer has just come out of one."""
        self._asked.clear()
        for key, presence in self._ctx.presences().items():
            self.see(key, presence, None, is_free=False)

    def ask_around(self) -> None:
        """Ask for the charter of each game that linked peers are playing."""
        for key, presence in self._ctx.presences().items():
            if presence.game and not self._is_over(key, presence):
                self._ask(key, presence)

    def _tell_of_stuck(self) -> None:
        """Name the people who wait in a game with no host, until they give it up."""
        ctx = self._ctx
        stuck = [
            p for key, p in ctx.presences().items() if _is_stuck(p) and not self._is_over(key, p)
        ]
        is_in_lobby = ctx.own_presence and ctx.own_presence.game is None
        if stuck and is_in_lobby:
            words = Words(
                "Still in an unfinished game, which they can give up to join you: {names}.",
                names=", ".join(presence.me.name for presence in stuck),
            )
            ctx.emit(Notice(words))

    def _ask(self, key: bytes, presence: Presence) -> None:
        # A game with no host has no use for a peer with no journal. Nor is it worth going back to
        # those that this peer gave up waiting with, who would then go back to it in turn.
        is_of_use = presence.host or (
            presence.game in self.set_aside and key not in self._waited_with
        )
        if presence.game and presence.begun and is_of_use and self._asked.get(key) != presence:
            self._asked[key] = presence
            self._ctx.send(key, RequestCharter(presence.game))

    def consider(
        self, sender: bytes, charter: Charter, match: Match | None, is_free: bool
    ) -> SignedGame | None:
        """Return the game to go to: one with a seat for this peer, or any if it is in none."""
        presence = self._asked.get(sender)
        if not is_free:
            self.forget(sender)
        if not is_free or not presence or (match and match.signed.text == charter.terms):
            return None
        signed = SignedGame(charter)
        if presence.game != signed.id or self._is_over(sender, presence):
            return None
        return signed if self._ctx.me in signed.machines or not match else None

    def give_charter(self, sender: bytes, request: RequestCharter, match: Match | None) -> None:
        """Send the charter, if it is this peer's game that is asked about."""
        if match and match.id == request.game:
            self._ctx.send(sender, match.signed.charter)

    def is_awaited(self) -> bool:
        """Whether a linked peer has yet to learn the end of a game that this one could tell."""
        return any(p.game in self._records.latest for p in self._ctx.presences().values())

    def _is_over(self, key: bytes, presence: Presence) -> bool:
        """Say whether that peer's game is over. One only given up is not, if its host is there."""
        if presence.game is None or presence.game not in self._is_final:
            return False
        return self._is_final[presence.game] or presence.host != key


def _is_stuck(presence: Presence) -> bool:
    return presence.begun and presence.host is None and presence.me.role == "person"


class GivenUpGame:
    """A game that this peer gave up on, and that the others may have finished without it."""

    def __init__(self, ctx: Context, match: Match) -> None:
        self.match = match
        self._ending = MissedEnding(ctx, match.signed)
        self._record: Record | None = None

    def hear(self, sender: bytes, part: RecordPart) -> None:
        record = part.game == self.match.id and self._ending.hear_record(sender, part)
        if record and self.match.reader.is_ended_by(record):
            self._record = record

    def result(self) -> GameEnded | None:
        """Tell the whole game again if its record has come, and otherwise ask any new link."""
        if self._record:
            return self.match.reader.retell(self._record)
        self._ending.ask_for_records()
        return None

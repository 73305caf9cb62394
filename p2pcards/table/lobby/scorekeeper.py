"""Which evening this peer is in, the results that it holds of it, and what it stores of them.

A result is a fact: a game's seats and places, bound to one evening by its signed terms. The score
is the sum of the evening's results, so peers that hold the same ones agree, in whatever order they
came by them. A lobby's host shows its sum to everyone; `result_exchange` makes the sets equal.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from p2pcards.games.records import Record
from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import KeepEvening, KeepRecord, Result, StoredEvening
from p2pcards.table.core.events import EveningWon
from p2pcards.table.deal.terms import ID_BYTES, evening_id
from p2pcards.table.lobby.scores import with_game_of, with_result
from p2pcards.table.lobby.seating import opener_of
from p2pcards.table.local_player import LocalPlayer
from p2pcards_protocol.lobby import Evening, Lobby, Score

IDLE_S = 8 * 3600
"""An evening is over once this long has passed with no game."""
_EVENINGS_HELD = 4
"""Lobbies that meet may go to another evening and come back, so a few are held in memory."""
_WEIGHTS = {"new": 0, "solo": 1, "shared": 2}

WallClock = Callable[[], float]
"""Returns the seconds since 1970. Unlike the table's own clock, it runs through sleeps."""


@dataclass(slots=True)
class Tally:
    """One evening's results, by game, and their sum."""

    id: bytes
    results: dict[bytes, Result] = field(default_factory=dict)
    scores: tuple[Score, ...] = ()
    played_at: float | None = None
    """When its last game ended, by this machine's wall clock."""

    def add(self, result: Result) -> None:
        if result.game not in self.results:
            self.results[result.game] = result
            self.scores = with_result(self.scores, result.seats, result.places)


class Scorekeeper:
    def __init__(
        self, ctx: Context, player: LocalPlayer, wall_clock: WallClock, stored: StoredEvening | None
    ) -> None:
        self._ctx = ctx
        self.wall_clock = wall_clock
        self.holds_results = player.via is None
        """A browser's seat leaves that to the machine that serves it."""
        self._may_store = self.holds_results and player.role != "bot"
        self._has_people = False
        """Only an evening with people in it outlasts the program."""
        self.evening: Evening | None = None
        self.tally = Tally(b"")
        self._tallies: dict[bytes, Tally] = {}
        self._lobby: Lobby | None = None
        self._stored: StoredEvening | None = None
        self.restored_lobby: Lobby | None = None
        """The table as it was left, until its evening has had a game since the restart."""
        self.has_seen_a_win = False
        if stored and self._may_store:
            self._restore(stored)

    def _restore(self, stored: StoredEvening) -> None:
        self._go_to(stored.evening)
        self._stored, self._has_people, self.tally.played_at = stored, True, stored.played_at
        for result in stored.results:
            self.tally.add(result)
        self.restored_lobby = stored.lobby if stored.results else None
        self.forget_if_idle()

    # Which evening

    def meet(self, other: Evening | None) -> None:
        """Go on with this evening or the other, as every peer would that had the two."""
        self.forget_if_idle()
        if other and (self.evening is None or _outranks(other, self.evening)):
            self._go_to(other)

    def follow(self, lobby: Lobby) -> None:
        """Take the evening of a host that has heard of this peer's, and store the table."""
        if lobby.evening and not (self.evening and self.evening.id == lobby.evening.id):
            self._go_to(lobby.evening)
        self.see(lobby)

    def see(self, lobby: Lobby) -> None:
        """Take in a lobby that may have ended this peer's evening."""
        before, ended = self.evening, self.tally
        self.meet(lobby.evening)
        if lobby.evening is None or evening_id(lobby.evening) != self.tally.id:
            return
        is_next = before and (lobby.evening.id, lobby.evening.number - 1) == (
            before.id,
            before.number,
        )
        if is_next and lobby.winner:
            self.has_seen_a_win = True
            self._ctx.emit(EveningWon(lobby.winner, ended.id, lobby.scores, tuple(ended.results)))
        self._has_people |= any(m.role == "person" or m.sits_out for m in lobby.members)
        self._lobby = _to_restore(lobby, self._stored)
        self._store()

    def forget_if_idle(self) -> None:
        """Drop an evening that has had no game for too long.

        That does not end it for the others: this machine may have slept while they played on.
        """
        played_at = self.tally.played_at
        if played_at is not None and self.wall_clock() - played_at > IDLE_S:
            self._tallies.pop(self.tally.id, None)
            self.evening, self.tally, self.restored_lobby = None, Tally(b""), None

    def shown_in(self, lobby: Lobby) -> Lobby:
        """Put the evening and its score in the lobby that this peer hosts. Begin one if need be."""
        self.forget_if_idle()
        if self.evening is None:
            self._go_to(Evening(self._ctx.entropy(ID_BYTES), began=int(self.wall_clock())))
        tally = self.tally
        if lobby.winner and lobby.evening == self.evening and not tally.results:
            return lobby  # the final score stays up until the next game
        played = len(tally.results)
        return replace(lobby, evening=self.evening, scores=tally.scores, played=played, winner=None)

    def _go_to(self, evening: Evening) -> None:
        before, self.evening = self.evening, evening
        if evening_id(evening) != self.tally.id:
            self.tally = self._tally_of(evening_id(evening))
            self._lobby = self.restored_lobby = None
            if before and before.id == evening.id:
                self.tally.played_at = self.wall_clock()  # the last one's end must be stored
            else:
                self._has_people = False

    def _tally_of(self, evening: bytes) -> Tally:
        tally = self._tallies.pop(evening, None) or Tally(evening)
        self._tallies = dict([*self._tallies.items(), (evening, tally)][-_EVENINGS_HELD:])
        return tally

    # Results

    def add_own(self, dealt_from: Lobby, result: Result, record: Record) -> None:
        """Count a game that this peer played or watched."""
        if dealt_from.evening is None:
            return  # the game was dealt by a release that had no evenings
        self.restored_lobby = None
        self.meet(with_game_of(dealt_from.evening, result.seats))
        self.see(dealt_from)
        tally = self._tally_of(evening_id(dealt_from.evening))
        tally.played_at = self.wall_clock()
        if self.holds_results:
            tally.add(result)
        if self._may_store and self._has_people:
            self._ctx.emit(KeepRecord(result.game, record))

    def add_fetched(self, result: Result, record: Record) -> None:
        """Count a game of this evening that another peer has proved."""
        self.evening = self.evening and with_game_of(self.evening, result.seats)
        self.tally.add(result)
        self._ctx.emit(KeepRecord(result.game, record))
        self._store()

    def _store(self) -> None:
        """Have the evening written to the data folder, if it has begun and has changed."""
        evening, tally = self.evening, self.tally
        if not (self._may_store and self._has_people and evening and self._lobby):
            return
        if tally.played_at is not None and (tally.results or evening.number):
            results = tuple(tally.results.values())
            stored = StoredEvening(evening, tally.played_at, results, self._lobby)
            if stored != self._stored:
                self._stored = stored
                self._ctx.emit(KeepEvening(stored))


def _outranks(one: Evening, other: Evening) -> bool:
    """Say whether a table that has the two goes on with the first.

    The older stands. But one with no result gives way to any other, and so does somebody's
    afternoon against bots to a party that they walk into.
    """
    weight, other_weight = _WEIGHTS[one.state], _WEIGHTS[other.state]
    if one.id == other.id:
        return (one.number, weight) > (other.number, other_weight)
    return (weight, other.began, one.id) > (other_weight, one.began, other.id)


def _to_restore(lobby: Lobby, before: StoredEvening | None) -> Lobby:
    """Keep what a table is opened with again: its options, its opener, and whom it removed."""
    has_opener = any(member.role == "person" for member in lobby.members)
    return Lobby(
        host=before.lobby.host if before and not has_opener else opener_of(lobby),
        games=0,
        version=0,
        options=replace(lobby.options, players=None, saved=None),
        members=(),
        removed=lobby.removed,
        removed_names=lobby.removed_names,
        other_rules=lobby.other_rules,
    )

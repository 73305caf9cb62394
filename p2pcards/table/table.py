"""One peer's whole table: between games a Gathering, and during one a Match.

Tell it what happened through `at`, then take its effects.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from p2pcards.base.keys import Identity
from p2pcards.base.words import Words
from p2pcards.games.game import Json
from p2pcards.table.core.clock import HostClock
from p2pcards.table.core.context import Context, Entropy, LinkedPeer
from p2pcards.table.core.effects import Discard, Effect, Opened, Recovered
from p2pcards.table.core.events import EveningWon, GameCalledOff, GameEnded, Notice, TurnShown
from p2pcards.table.core.options import needs_upgrade
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.departure import Departure
from p2pcards.table.lobby.gathering import REMOVED, Gathering, RequestedOptions
from p2pcards.table.lobby.own_member import OwnMember
from p2pcards.table.lobby.presence import PresenceAnnouncer
from p2pcards.table.lobby.scores import evening_winner, scored
from p2pcards.table.lobby.seating import after_game
from p2pcards.table.lobby.signing import ID_BYTES
from p2pcards.table.match import Match
from p2pcards.table.other_games import FindRecord, OtherGames
from p2pcards.table.player.host_wait import CalledOff
from p2pcards.table.raft.log import folded, voters_after
from p2pcards_protocol import messages
from p2pcards_protocol.handshake import OLDEST_VERSION, VERSION
from p2pcards_protocol.lobby import Lobby, Options, Presence, Reach, Role
from p2pcards_protocol.log import RequestCharter, RequestHistory, RequestRecord
from p2pcards_protocol.play import Ping, Pong
from p2pcards_protocol.shuffle import Charter, Reveal

STALL_S = 0.5
"""An alarm that rings this late means that the machine slept, or was too busy to listen."""


@dataclass(frozen=True, slots=True)
class LocalPlayer:
    """Who sits at this machine, and what their command asked for."""

    name: str
    role: Role
    options: Options
    games: int | None = None
    """Leave after this many."""
    started_at: float = 0.0
    via: bytes | None = None
    """For a browser's seat, the key of the peer that serves it."""
    until_won: bool = False
    """Leave once the evening is won, or after one game if the table plays to no score."""


class Table:
    def __init__(
        self,
        identity: Identity,
        player: LocalPlayer,
        entropy: Entropy,
        over: Iterable[bytes] = (),
        kept: FindRecord = lambda game: None,
    ) -> None:
        self._ctx = ctx = Context(identity, entropy, player.started_at)
        self._own = OwnMember(ctx, player.name, player.role, player.via)
        self._until_won = player.until_won
        self._requested = RequestedOptions(player.options, player.started_at)
        self._games_left = player.games
        self._games = OtherGames(ctx, over, kept)
        self._departure = Departure(ctx, self._games)
        self._clock = HostClock(ctx)
        self.match: Match | None = None
        self._gathering: Gathering | None = None
        self._may_open = False
        self._announcer = PresenceAnnouncer(ctx)
        self._gather(None)

    # Driving

    @property
    def deadline(self) -> float:
        """When `at` must next be called, even if nothing has happened."""
        return self._ctx.next_alarm_at()

    @property
    def oldest_version(self) -> int:
        """The oldest version of the protocol that could follow this table, as it is now."""
        lobby = self._lobby
        has_browsers = any(m.via for m in (self._own.member, *(lobby.members if lobby else ())))
        return (
            VERSION if has_browsers or (lobby and needs_upgrade(lobby.options)) else OLDEST_VERSION
        )

    @property
    def _lobby(self) -> Lobby | None:
        """The one that this peer is in, or that its game was dealt from."""
        if self.match:
            return self.match.signed.charter.lobby
        return self._gathering.lobby if self._gathering else None

    def at(self, now: float, act: Callable[["Table"], None]) -> None:
        """Whatever `act` does happens at that time; then the alarms that are due ring."""
        ctx = self._ctx
        ctx.now = max(ctx.now, now)
        if now - self.deadline > STALL_S:
            ctx.trace(f"woke {now - self.deadline:.1f} s late: a sleep, or a busy machine")
            ctx.awake_since = now
            self._clock.start_again()
        act(self)
        self._settle()
        while self.deadline <= ctx.now:
            alarm = min(ctx.alarms, key=ctx.alarms.__getitem__)
            del ctx.alarms[alarm]
            alarm()
            self._settle()

    def take_effects(self) -> list[Effect]:
        """Carry these out, and ask again until there are none."""
        taken, self._ctx.effects = self._ctx.effects, []
        return taken

    def resume(self, journal: Recovered) -> None:
        """Go back to the game in the journal, unless another game is asked for."""
        opened = folded(journal.pages)
        try:
            signed = opened and SignedGame(opened.charter)
        except BadProof:
            return
        if not opened or not signed:
            return
        if self._ctx.me not in signed.electors:
            words = Words("The unfinished game here was played with another key, so it is dropped.")
            self._ctx.emit(Notice(words))
            self._ctx.emit(Discard(over=None))
            return
        others = [key for key in signed.electors if key != self._ctx.me]
        voters = voters_after(signed, opened.entries)
        is_host_of_two = len(others) == 1 and [voter.key for voter in voters] == [self._ctx.me]
        if journal.cut and others and not is_host_of_two:
            # It may have forgotten a promise, so it must not vote as the machine that it was.
            opened = replace(opened, incarnation=self._ctx.entropy(ID_BYTES))
        is_another_record = self._requested.options.saved not in (None, signed.options.saved)
        if is_another_record or self._requested.refusal(signed.terms.game):
            self._games.set_aside[signed.id] = opened
        else:
            self._requested.tell_differences(self._ctx, signed.options, signed.rules)
            match = self._enter(signed, opened)
            if is_host_of_two:
                match.await_word_of(others[0], is_cut=journal.cut)

    def open(self) -> None:
        """The first look for other peers is over: open a table, if none was found."""
        self._may_open = True
        if self._gathering:
            self._gathering.allow_opening()

    def stored(self, number: int) -> None:
        """The journal's pages up to this number are on disk."""
        self._ctx.synced(number)

    def disk_checked(self, works: bool) -> None:
        """The answer to `CheckDisk`."""
        self._own.disk_checked(works)

    def linked(self, key: bytes) -> None:
        self._ctx.links[key] = LinkedPeer(self._ctx.now)
        self._announcer.link_changed(key)

    def unlinked(self, key: bytes) -> None:
        self._ctx.links.pop(key, None)
        self._announcer.link_changed(key)
        self._games.forget(key)
        if self.match:
            self.match.see(key)
        elif self._gathering:
            self._gathering.unlinked(key)

    def received(self, sender: bytes, message: messages.TableMessage) -> None:
        if (link := self._ctx.links.get(sender)) and not self._ctx.has_left:
            link.heard_at = self._ctx.now
            self._dispatch(sender, link, message)

    # The player's controls

    def drawn(self, turn: TurnShown, at: float) -> None:
        """The turn reached the player's eyes, or a bot's input, at that time."""
        if self.match:
            self.match.drawn(turn, at)

    def move(self, turn: TurnShown, move: Json, at: float) -> None:
        """Answer the turn that the player was looking at. `at` is when they pressed."""
        if self.match:
            self.match.move(turn, move, at)

    def passed(self, seq: int, elapsed_s: float) -> None:
        """A browser's answer to `PollAsked`."""
        if self.match:
            self.match.seats.own.passed(seq, elapsed_s)

    def set_ready(self, ready: bool) -> None:
        """Ready for what the lobby shows now. A change to that takes it back."""
        self._own.set_ready(ready, self._lobby.options if self._lobby else None)

    def set_watching(self, watching: bool) -> None:
        """Sit the next game out, or take a seat for it. A game under way is not affected."""
        self._own.set_watching(watching)
        if self._gathering:
            self._gathering.review()

    def set_away(self, away: bool) -> None:
        """For a browser's seat: its page has gone, or is back."""
        self._own.set_away(away)

    def rename(self, name: str) -> None:
        """From the next game on. The key, and so the points, stay."""
        self._own.rename(name)

    def allow_hosting(self) -> None:
        """Host though this peer only watches, as one that serves browsers must."""
        self._own.allow_hosting()
        if self._gathering:
            self._gathering.review()

    def ask_lobby(self, message: messages.LobbyMessage) -> None:
        """Send a request to the lobby's host. During a game it is dropped."""
        if self._gathering and self._gathering.host:
            self._ctx.send(self._gathering.host, message)

    def pause(self, paused: bool) -> None:
        if self.match:
            self.match.pause(paused)

    def resign(self, resigned: bool) -> None:
        """Give this game's seat to a bot and watch it, or take the seat back."""
        if self.match:
            self.match.has_resigned = resigned

    def ask_to_call_off(self, asked: bool) -> None:
        """The game is called off once a majority of the people seated ask."""
        if self.match:
            self.match.calls_off = asked

    def end_wait(self, seat: int) -> None:
        """Have a bot take an absent player's seat now, if this player may decide that."""
        if self.match:
            self.match.end_wait(seat)

    def give_up(self) -> None:
        """Call the game off, but only if it is stuck for want of machines."""
        if self.match and self.match.is_stuck:
            self.match.call_off(Words("You gave the game up."))

    def leave(self) -> None:
        """Hand over what must be handed over. A `Leave` effect follows in a few seconds."""
        if not self._departure.has_begun:
            self._departure.begin()
            self._stop_gathering()
            if self.match:
                self.match.leave()

    # Messages

    def _dispatch(self, sender: bytes, link: LinkedPeer, message: messages.TableMessage) -> None:
        ctx = self._ctx
        if isinstance(message, messages.GameMessage):
            if self.match and message.game == self.match.id:
                self.match.receive(sender, message)
        elif isinstance(message, Ping):
            link.trip_s, link.slow_trip_s = map(_as_trip, (message.trip_s, message.slow_trip_s))
            ctx.send(sender, Pong(message.sent, ctx.now))
        elif isinstance(message, Pong):
            self._clock.receive(sender, message)
        elif isinstance(message, Presence):
            self._see(sender, link, message)
        elif isinstance(message, Reach):
            link.reach = frozenset(message.keys)
        elif isinstance(message, RequestCharter | RequestHistory):
            self._games.answer(sender, message, self.match)
        elif isinstance(message, RequestRecord):
            self._games.hand_over(sender, message)
        elif isinstance(message, Charter):
            self._take_charter(sender, message)
        elif self._gathering:
            self._gathering.receive(sender, message)

    def _see(self, sender: bytes, link: LinkedPeer, presence: Presence) -> None:
        if presence.me.key == sender:
            link.presence = presence
            self._ctx.note_leaving(sender, presence.leaving)
            self._games.see(sender, presence, self.match, self._is_free)
            if self.match:
                self.match.see(sender)
            elif self._gathering:
                self._gathering.review()

    def _take_charter(self, sender: bytes, charter: Charter) -> None:
        ctx, signer = self._ctx, self._gathering and self._gathering.signer
        try:
            if signer and (sender, charter.terms) == (signer.lobby.host, signer.signed):
                charter = replace(charter, lobby=signer.lobby)
                match = self._enter(
                    SignedGame(charter), Opened(charter, signer.machine.incarnation)
                )
                match.election.begin()
                ctx.send(sender, Reveal(match.id, signer.seed))
            elif self._gathering and sender == self._gathering.host and self._is_free:
                self._join(SignedGame(charter))
            elif signed := self._games.consider(sender, charter, self.match, self._is_free):
                self._join(signed)
        except BadProof as bad:
            words = Words("A game here cannot be joined. {why}", why=bad.words)
            ctx.emit(Notice(words, warning=True))

    @property
    def _is_free(self) -> bool:
        """Whether this peer could go to a game that it hears of."""
        if self.match:
            return not self.match.log.is_stored and not self._departure.has_begun
        return self._gathering is not None and not self._gathering.is_bound

    def _join(self, signed: SignedGame) -> None:
        """Come to a game under way: as a player who has no journal, or to watch."""
        ctx = self._ctx
        if ctx.me in signed.charter.lobby.removed:
            ctx.leave(REMOVED)
        elif refusal := self._requested.refusal(signed.terms.game):
            ctx.leave(refusal)
        else:
            self._requested.tell_differences(ctx, signed.options, signed.rules)
            set_aside = self._games.set_aside.get(signed.id)
            self._enter(signed, set_aside or Opened(signed.charter, ctx.entropy(ID_BYTES)))

    # From lobby to game and back

    def _gather(self, lobby: Lobby | None) -> None:
        if not self._departure.has_begun:
            ctx, called_off = self._ctx, self._games.called_off
            self._gathering = Gathering(ctx, self._own, self._requested, lobby, called_off)
            if self._may_open:
                self._gathering.allow_opening()

    def _stop_gathering(self) -> None:
        if self._gathering:
            self._gathering.close()
        self._gathering = None

    def _enter(self, signed: SignedGame, opened: Opened) -> Match:
        self._stop_gathering()
        if self.match:
            self.match.close()
            self._ctx.emit(GameCalledOff(Words("You have a seat in another game.")))
        self._games.enter(signed)
        names = ", ".join(seat.name for seat in signed.terms.seats)
        self._ctx.trace(f"game {signed.id[:4].hex()}: {signed.terms.game}, for {names}")
        self.match = Match(self._ctx, signed, opened, self._clock, self._own.member)
        for key in self._ctx.links:
            self.match.see(key)
        return self.match

    def _conclude(self, match: Match, outcome: GameEnded | CalledOff) -> None:
        ctx = self._ctx
        match.close()
        self.match = None
        how = outcome.why if isinstance(outcome, CalledOff) else f"places {outcome.places}"
        ctx.trace(f"game {match.id[:4].hex()} is over: {how}")
        lobby = replace(match.signed.charter.lobby, host=match.election.last_host)
        is_played = isinstance(outcome, GameEnded) or match.log.has_begun
        if is_played:
            lobby = _lobby_after(match, lobby, here={ctx.me, *ctx.links})
        if isinstance(outcome, GameEnded):
            ctx.emit(outcome)
            self._games.end(match, is_final=True)
            self._departure.note_result(match)
            lobby = scored(lobby, match.signed.terms.seats, outcome.places)
            if winner := evening_winner(lobby):
                ctx.emit(EveningWon(winner))
            self._count_game(outcome, is_evening_over=bool(winner or not lobby.options.first_to))
        else:
            ctx.emit(GameCalledOff(outcome.why))
            if outcome.keeps_journal or not (outcome.is_final or is_played):
                self._games.put_aside(match)
            else:
                self._games.end(match, is_final=outcome.is_final)
        if is_played and match.has_had_host:
            self._requested.options = Options()
            self._own.set_ready(self._own.member.role == "bot", None)
        self._games.look_again()
        # The options of a game known only from a journal must not displace the command's own.
        self._gather(lobby if match.has_had_host else None)

    def _count_game(self, ended: GameEnded, *, is_evening_over: bool) -> None:
        if self._games_left and (ended.you is not None or self._own.member.role == "watcher"):
            self._games_left -= 1
        if self._games_left == 0 or (is_evening_over and self._until_won):
            self.leave()

    def _settle(self) -> None:
        """Act on what has changed, and handle what the parts of this table sent each other."""
        ctx = self._ctx
        while not ctx.has_left:
            if match := self.match:
                match.settle()
                if match.outcome:
                    self._conclude(match, match.outcome)
            elif self._gathering:
                self._settle_lobby(self._gathering)
            if not ctx.to_self:
                self._announcer.announce(replace(self._presence(), version=VERSION))
                self._departure.settle(self.match)
                break
            self._dispatch(ctx.me, LinkedPeer(ctx.now), ctx.to_self.popleft())

    def _settle_lobby(self, gathering: Gathering) -> None:
        gathering.settle()
        if gathering.host and gathering.host_name:
            self._clock.follow(gathering.host)
            self._ctx.name_host(gathering.host, gathering.host_name)
        if self._is_free:
            self._games.ask_around()

    def _presence(self) -> Presence:
        me = self._own.member
        if self.match:
            return self.match.presence(me)
        if self._gathering:
            return Presence(me, self._gathering.host, self._gathering.rank)
        return Presence(me, leaving=True)


def _lobby_after(match: Match, lobby: Lobby, here: set[bytes]) -> Lobby:
    """One who is out of reach keeps their place in it, unless a bot had taken their seat."""
    seats = match.signed.seat_of.items()
    staying = here | {key for key, seat in seats if seat not in match.company.stood_in}
    return replace(after_game(lobby), members=tuple(m for m in lobby.members if m.key in staying))


def _as_trip(seconds: float | None) -> float | None:
    return None if seconds is None else min(max(seconds, 0.0), 60.0)

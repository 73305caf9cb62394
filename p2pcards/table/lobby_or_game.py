"""Where this peer is, in a lobby or in a game, and each way from one to the other."""

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.table.core.clock import HostClock
from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import Discard, Opened, Recovered, Result
from p2pcards.table.core.events import GameCalledOff, GameEnded, Notice
from p2pcards.table.deal.terms import ID_BYTES, BadProof, SignedGame
from p2pcards.table.departure import Departure
from p2pcards.table.lobby.between_games import REMOVED, BetweenGames, RequestedOptions
from p2pcards.table.lobby.presence import OwnMember
from p2pcards.table.lobby.result_exchange import ResultExchange
from p2pcards.table.lobby.scorekeeper import Scorekeeper
from p2pcards.table.lobby.scores import scored
from p2pcards.table.lobby.seating import after_game
from p2pcards.table.local_player import LocalPlayer
from p2pcards.table.match import Match
from p2pcards.table.other_games import GivenUpGame, OtherGames
from p2pcards.table.player.host_wait import CalledOff
from p2pcards.table.raft.log import folded, voters_after
from p2pcards_protocol.lobby import Lobby, Options, Presence
from p2pcards_protocol.log import Voter
from p2pcards_protocol.shuffle import Charter, Reveal


class LobbyOrGame:
    """Holds this peer's place.

    At most one of `between_games` and `match` is set. Neither is, on the way out of a lobby.
    """

    def __init__(
        self,
        ctx: Context,
        player: LocalPlayer,
        own: OwnMember,
        games: OtherGames,
        clock: HostClock,
        keeper: Scorekeeper,
    ) -> None:
        self._ctx = ctx
        self._own = own
        self._games = games
        self._clock = clock
        self._keeper = keeper
        self.exchange = ResultExchange(ctx, keeper)
        self._until_won = player.until_won
        self._games_left = player.games
        self._requested = RequestedOptions(player.options, player.other_rules)
        self._departure = Departure(ctx, games)
        self._may_open = False
        self.between_games: BetweenGames | None = None
        self.match: Match | None = None
        self.given_up: GivenUpGame | None = None
        """The last game, if it had no result here. Going into another forgets it."""
        self._enter_lobby(None)

    @property
    def lobby(self) -> Lobby | None:
        """The one that this peer is in, or that its game was dealt from."""
        if self.match:
            return self.match.signed.charter.lobby
        return self.between_games.lobby if self.between_games else None

    @property
    def is_free(self) -> bool:
        """Whether this peer could go to a game that it hears of."""
        if self.match:
            return not self.match.log.is_stored and not self._departure.has_begun
        return self.between_games is not None and not self.between_games.is_bound

    def presence(self) -> Presence:
        """What the other peers should know of this one."""
        me = self._own.member
        if self.match:
            return self.match.presence(me)
        if self.between_games:
            return Presence(me, self.between_games.host, self.between_games.rank)
        return Presence(me, leaving=True)

    def settle(self) -> None:
        """Act on whatever the last message or alarm changed."""
        if match := self.match:
            match.settle()
            if match.outcome:
                self._conclude(match, match.outcome)
        elif between_games := self.between_games:
            between_games.settle()
            if between_games.host and between_games.host_name:
                self._clock.follow(between_games.host)
                self._ctx.name_host(between_games.host, between_games.host_name)
            if self.is_free:
                self._seek_result(between_games)
            if self.is_free:
                self._games.ask_around()
                self.exchange.settle(between_games.machines_to_tell)
            if self._until_won and self._keeper.has_seen_a_win:
                self.leave()

    # Into a game

    def resume(self, journal: Recovered) -> None:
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
        is_host_of_two = len(others) == 1 and voters == (Voter(self._ctx.me, opened.incarnation),)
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

    def take_charter(self, sender: bytes, charter: Charter) -> None:
        """Go to its game, if this peer signed for it, or asked for it and is free."""
        ctx, signer = self._ctx, self.between_games and self.between_games.signer
        try:
            if signer and (sender, charter.terms) == (signer.lobby.host, signer.signed):
                charter = replace(charter, lobby=signer.lobby)
                match = self._enter(
                    SignedGame(charter), Opened(charter, signer.machine.incarnation)
                )
                match.election.begin()
                ctx.send(sender, Reveal(match.id, signer.seed))
            elif self.between_games and sender == self.between_games.host and self.is_free:
                self._join(SignedGame(charter))
            elif signed := self._games.consider(sender, charter, self.match, self.is_free):
                self._join(signed)
        except BadProof as bad:
            words = Words("A game here cannot be joined. {why}", why=bad.words)
            ctx.emit(Notice(words, warning=True))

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

    def _enter(self, signed: SignedGame, opened: Opened) -> Match:
        self._leave_lobby()
        if self.match:
            self.match.close()
            self._ctx.emit(GameCalledOff(Words("You have a seat in another game.")))
        self.given_up = None
        self._games.enter(signed)
        names = ", ".join(seat.name for seat in signed.terms.seats)
        self._ctx.trace(f"game {signed.id[:4].hex()}: {signed.terms.game}, for {names}")
        self.match = Match(self._ctx, signed, opened, self._clock, self._own.member)
        for key in self._ctx.links:
            self.match.see(key)
        return self.match

    # Into a lobby

    def allow_opening(self) -> None:
        self._may_open = True
        if self.between_games:
            self.between_games.allow_opening()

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
            lobby = self._take_result(match, outcome, lobby)
            self._departure.note_result(match)
        else:
            ctx.emit(GameCalledOff(outcome.why))
            self._keeper.meet(lobby.evening)
            if is_played and not outcome.is_final:
                self.given_up = GivenUpGame(ctx, match)
            if outcome.keeps_journal or not (outcome.is_final or is_played):
                self._games.put_aside(match)
            else:
                self._games.end(match, is_final=outcome.is_final)
        if is_played and match.has_had_host:
            self._requested.options = Options()
            self._own.set_ready(self._own.member.role == "bot", None)
        self._games.look_again()
        # The options of a game known only from a journal must not displace the command's own.
        self._enter_lobby(lobby if match.has_had_host else None)

    def _seek_result(self, between_games: BetweenGames) -> None:
        """Take the result of the game that was given up, if the others have finished it."""
        if self.given_up and (ended := self.given_up.result()):
            match, self.given_up = self.given_up.match, None
            match.outcome = ended
            self._ctx.trace(f"game {match.id[:4].hex()} was finished: places {ended.places}")
            self._take_result(match, ended, after_game(match.signed.charter.lobby))
            if self.between_games:
                between_games.show_again()

    def _take_result(self, match: Match, ended: GameEnded, lobby: Lobby) -> Lobby:
        """Show a game's end, score it, and leave if it was the last. Return the scored lobby."""
        seats = match.signed.terms.seats
        self._ctx.emit(ended)
        self._keeper.add_own(lobby, Result(match.id, seats, ended.places), ended.record)
        lobby = scored(lobby, seats, ended.places)
        self._keeper.see(lobby)
        self._games.end(match, is_final=True)  # the journal goes only once the score is stored
        if self._games_left and (ended.you is not None or self._own.member.role == "watcher"):
            self._games_left -= 1
        is_evening_over = lobby.winner is not None or not lobby.options.first_to
        if self._games_left == 0 or (is_evening_over and self._until_won):
            self.leave()
        return lobby

    def _enter_lobby(self, lobby: Lobby | None) -> None:
        if not self._departure.has_begun:
            ctx, called_off = self._ctx, self._games.called_off
            self.between_games = BetweenGames(
                ctx, self._own, self._requested, self._keeper, lobby, called_off
            )
            if self._may_open:
                self.between_games.allow_opening()

    def _leave_lobby(self) -> None:
        if self.between_games:
            self.between_games.close()
            self.exchange.put_off()
        self.between_games = None

    # Away from the table

    def leave(self) -> None:
        if not self._departure.has_begun:
            self._departure.begin()
            self._leave_lobby()
            if self.match:
                self.match.leave()

    def settle_departure(self) -> None:
        """Go, if the player has asked to and all is handed over."""
        self._departure.settle(self.match)


def _lobby_after(match: Match, lobby: Lobby, here: set[bytes]) -> Lobby:
    """Make the next lobby. One who is out of reach stays in it, unless a bot had their seat."""
    seats = match.signed.seat_of.items()
    staying = here | {key for key, seat in seats if seat not in match.attendance.stood_in}
    return replace(after_game(lobby), members=tuple(m for m in lobby.members if m.key in staying))

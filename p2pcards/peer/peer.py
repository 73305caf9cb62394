"""One program's place at a table: its key, its bots, its finished games, and the controls."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from time import perf_counter

import trio

from p2pcards.base import advice
from p2pcards.base.exception_groups import ungrouped
from p2pcards.base.words import Problem, Words, advised
from p2pcards.games.game import Json
from p2pcards.net.discovery.listings import table_at
from p2pcards.net.errors import TableUnreachable
from p2pcards.net.network import Network
from p2pcards.peer.bot_seats import BotSeats
from p2pcards.peer.known_addresses import KnownAddresses
from p2pcards.peer.session import Session
from p2pcards.store.home import BadHome, Profile, open_profile
from p2pcards.store.record_files import write_record
from p2pcards.store.results import keep_game
from p2pcards.table.core.events import Event, GameEnded, Notice, TurnShown
from p2pcards.table.table import LocalPlayer, Table
from p2pcards_protocol.lobby import AddBot, Change, DealNow, HandOn, LetBack, Level, Options, Remove


@dataclass(frozen=True, slots=True)
class PeerSetup:
    """What a command sends a peer to do. An empty name or table is found out on the way."""

    network: Network
    player: LocalPlayer
    strategy: str | None = None
    record_to: Path | None = None


class Peer:
    def __init__(self, setup: PeerSetup, show: Callable[[Event], None]) -> None:
        self._setup = setup
        self._show = show
        self._bots = BotSeats(self, setup.strategy, self._warn)
        self._session: Session | None = None
        self._next_table: str | None = None
        self._scope = trio.CancelScope()
        self._failure: Problem | None = None

    async def run(self) -> None:
        """Until it has left. `leave` does so in good order; cancelling hands nothing over."""
        with ungrouped(), self._scope:
            async with trio.open_nursery() as nursery:
                await nursery.start(self._bots.run)
                await self._go_to_tables()
                nursery.cancel_scope.cancel()
        if self._failure:
            raise self._failure

    async def _go_to_tables(self) -> None:
        network, player = self._setup.network, self._setup.player
        known_addresses = KnownAddresses(network.connect, player.name)
        network = replace(network, connect=known_addresses.addresses())
        network = replace(network, table=network.table or await table_at(network))
        watching = player.role == "watcher"
        with open_profile(player.name, network.table, watching=watching) as self._profile:
            player = replace(player, name=self._profile.name)
            while True:
                self._session = Session(
                    self._profile, network, player, known_addresses, self._pass_on
                )
                if refusal := await self._session.run():
                    raise TableUnreachable(refusal)
                if self._next_table is None:
                    return
                network = replace(network, table=self._next_table, connect=())
                player = replace(player, options=Options(), started_at=perf_counter())
                known_addresses, self._next_table = KnownAddresses((), player.name), None

    def _pass_on(self, event: Event) -> None:
        if isinstance(event, GameEnded):
            self._keep(self._profile, event)
        self._bots.handle(event)
        self._show(event)

    def _keep(self, profile: Profile, ended: GameEnded) -> None:
        if ended.mismatch:
            self._failure = Problem(Words("A game failed its check. {why}", why=ended.mismatch))
        try:
            keep_game(profile, ended.id, ended.record, ended.you)
        except BadHome as bad:
            self._warn(bad.words)
        if path := self._setup.record_to:
            try:
                write_record(ended.record, path)
            except OSError as error:
                self._failure = cannot_record(path, error.strerror or str(error))
                if self._setup.player.games != 1:  # or it is about to be said on leaving
                    self._warn(self._failure.words)

    def _warn(self, words: Words) -> None:
        self._show(Notice(words, warning=True))

    def _tell(self, act: Callable[[Table], None]) -> None:
        if self._session:
            self._session.tell(act)

    def drawn(self, turn: TurnShown, at: float) -> None:
        self._tell(lambda table: table.drawn(turn, at))

    def move(self, turn: TurnShown, move: Json, at: float) -> None:
        self._tell(lambda table: table.move(turn, move, at))

    def set_ready(self, ready: bool) -> None:
        self._tell(lambda table: table.set_ready(ready))

    def add_bot(self, level: Level) -> None:
        self._tell(lambda table: table.ask_lobby(AddBot(level)))

    def remove(self, name: str) -> None:
        self._tell(lambda table: table.ask_lobby(Remove(name)))

    def change(self, options: Options) -> None:
        self._tell(lambda table: table.ask_lobby(Change(options)))

    def let_back(self, name: str) -> None:
        self._tell(lambda table: table.ask_lobby(LetBack(name)))

    def hand_on(self, name: str) -> None:
        self._tell(lambda table: table.ask_lobby(HandOn(name)))

    def deal_now(self) -> None:
        self.set_ready(True)
        self._tell(lambda table: table.ask_lobby(DealNow()))

    def set_watching(self, watching: bool) -> None:
        self._tell(lambda table: table.set_watching(watching))

    def rename(self, name: str) -> None:
        self._tell(lambda table: table.rename(name))

    def resign(self, resigned: bool) -> None:
        self._tell(lambda table: table.resign(resigned))

    def ask_to_call_off(self, asked: bool) -> None:
        self._tell(lambda table: table.ask_to_call_off(asked))

    def end_wait(self, seat: int) -> None:
        self._tell(lambda table: table.end_wait(seat))

    def pause(self, paused: bool) -> None:
        self._tell(lambda table: table.pause(paused))

    def give_up(self) -> None:
        self._tell(Table.give_up)

    def switch_table(self, name: str) -> None:
        self._next_table = name
        self._tell(Table.leave)

    def leave(self) -> None:
        self._next_table = None
        if self._session is None:
            self._scope.cancel()
        self._tell(Table.leave)


def cannot_record(path: Path, why: Words | str) -> Problem:
    return Problem(
        advised(
            Words("Cannot write the record {path}: {why}.", path=path, why=why),
            advice.GIVE_OTHER_RECORD,
        )
    )

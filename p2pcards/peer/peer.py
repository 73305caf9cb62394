"""One program's place at a table: its key, its bots and its finished games."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import perf_counter

import msgspec
import trio

from p2pcards.base.exception_groups import ungrouped
from p2pcards.base.keys import Identity
from p2pcards.base.words import Problem, Words
from p2pcards.net.discovery.listings import table_at
from p2pcards.net.errors import TableUnreachable
from p2pcards.net.network import Network
from p2pcards.peer.awake import StayAwake
from p2pcards.peer.bot_program import Answerer
from p2pcards.peer.bot_seat import Reaction
from p2pcards.peer.bot_seats import BotSeats
from p2pcards.peer.commands import (
    AskReviewer,
    Command,
    DeleteSetUp,
    GoBack,
    InviteAt,
    KeepRetry,
    SaveSetUp,
    ServeBrowsers,
    StopReviewer,
    SwitchTable,
    TryAgain,
)
from p2pcards.peer.finished_games import FinishedGames
from p2pcards.peer.network_report import list_other_tables, tables_besides
from p2pcards.peer.record_writer import RecordWriter
from p2pcards.peer.reviewer import Reviewer
from p2pcards.peer.serving import LaptopNews, ServingSwitch, WebServer
from p2pcards.peer.session import Session
from p2pcards.peer.session_files import SessionFiles
from p2pcards.peer.set_ups import SetUpKeeper
from p2pcards.peer.table_choice import TableChoice
from p2pcards.store.home import BadHome, Profile, data_folder, open_profile
from p2pcards.store.known_addresses import KnownAddresses
from p2pcards.store.shown_name import remember_name
from p2pcards.table.core.commands import LeaveTable, Rename, SetWatching, TableCommand
from p2pcards.table.core.events import (
    AwardsGiven,
    Event,
    GameEnded,
    GameStarted,
    LeagueShown,
    Listening,
    LobbyShown,
    Notice,
    TurnedAway,
)
from p2pcards.table.local_player import LocalPlayer


@dataclass(frozen=True, slots=True)
class PeerSetup:
    """What a command sends a peer to do. An empty name or table is found out on the way."""

    network: Network
    player: LocalPlayer
    strategy: str | Answerer | None = None
    record_to: Path | None = None
    reaction: Reaction | None = None
    waits_if_turned_away: bool = False
    """Show `TurnedAway` and wait for the player's choice. Only leaving then raises the refusal."""
    web_server: WebServer | None = None
    web: bool = False
    """Serve browsers from the start."""
    identity: Identity | None = None
    """A browser's seat brings its own key, and keeps nothing in the data folder."""
    remembered_name: str | None = None
    """Shown in place of the login name, whose key is still taken. A new name replaces it."""


class Peer:
    def __init__(self, setup: PeerSetup, show: Callable[[Event], None]) -> None:
        self._setup = setup
        self._show = show
        self._bots = BotSeats(self.submit, setup.strategy, self._warn, setup.reaction)
        self._session: Session | None = None
        self._player = setup.player
        self._profile: Profile | None = None
        self._choice = TableChoice(setup.network, setup.player.options)
        self._waiting_for_choice: trio.CancelScope | None = None
        self._is_leaving = False
        self._serving: ServingSwitch | None = None
        self._set_ups = SetUpKeeper(show, is_guest=setup.identity is not None)
        self._reviewer = Reviewer(show)
        self._awake = StayAwake()
        self._scope = trio.CancelScope()
        self._failure: Problem | None = None
        self._news = LaptopNews()
        self._finished = FinishedGames(self._pass_on)
        self._records = setup.record_to and RecordWriter(setup.record_to, self._record_failed)

    async def run(self) -> None:
        """Stay until leaving. `LeaveTable` hands over in good order; cancelling does not."""
        with ungrouped(), self._scope:
            async with trio.open_nursery() as nursery:
                await nursery.start(self._bots.run)
                await nursery.start(self._reviewer.run)
                if self._setup.identity is None:
                    nursery.start_soon(self._awake.run)
                    if self._player.role != "bot" or self._setup.web:
                        nursery.start_soon(self._finished.run, data_folder())
                await self._go_to_tables()
                nursery.cancel_scope.cancel()
        self._session = None
        if self._records:
            await self._records.finish(self._warn)
        if self._failure:
            raise self._failure

    async def _go_to_tables(self) -> None:
        if identity := self._setup.identity:
            network = self._setup.network
            await self._run_session(Session(identity, network, self._player, None, self._tell))
            return
        with ExitStack() as held:
            while True:
                try:
                    await self._stay(held)
                except TableUnreachable as refusal:
                    await self._wait_for_choice(refusal)
                if not self._choice.move_on():
                    return
                self._player = replace(self._player, started_at=perf_counter())

    async def _stay(self, held: ExitStack) -> None:
        """Stay at the table that is chosen now. The key that it takes stays in `held`."""
        choice = self._choice
        known_addresses = KnownAddresses(choice.network.connect, self._setup.player.name)
        network = replace(choice.network, connect=known_addresses.addresses())
        network = replace(network, table=network.table or await table_at(network))
        choice.network = replace(choice.network, table=network.table)
        if self._profile is None:
            name, watching = self._player.name, self._player.role == "watcher"
            shown_as = self._setup.remembered_name
            profile = open_profile(name, network.table, watching=watching, shown_as=shown_as)
            self._profile = held.enter_context(profile)
            self._player = replace(self._player, name=self._profile.name)
        player = replace(self._player, options=choice.options)
        files = SessionFiles(
            self._profile, network.table, network.code, known_addresses, self._warn
        )
        session = Session(self._profile.identity, network, player, files, self._pass_on)
        if server := self._setup.web_server:
            is_wanted = self._serving.is_wanted if self._serving else self._setup.web
            self._serving = ServingSwitch(
                server,
                self._profile,
                network,
                session,
                self._pass_on,
                self._news,
                is_wanted=is_wanted,
            )
        await self._run_session(session)

    async def _wait_for_choice(self, refusal: TableUnreachable) -> None:
        """Wait for the player to choose a table, or else raise the refusal."""
        choice, self._session = self._choice, None
        if self._setup.waits_if_turned_away and not (self._is_leaving or choice.has_next):
            with trio.CancelScope() as self._waiting_for_choice:
                self._pass_on(TurnedAway(choice.network.table, refusal.words, choice.previous))
                if choice.network.discovery:
                    await list_other_tables(partial(tables_besides, choice.network), self._show)
                await trio.sleep_forever()
            self._waiting_for_choice = None
        if not choice.has_next:
            raise refusal

    async def _run_session(self, session: Session) -> None:
        self._session = session
        with ungrouped():
            async with trio.open_nursery() as nursery:
                if self._serving:
                    nursery.start_soon(self._serving.run)
                refusal = await session.run()
                nursery.cancel_scope.cancel()
        if refusal:
            raise TableUnreachable(refusal)

    def _pass_on(self, event: Event) -> None:
        match event:
            case Listening():
                event = msgspec.structs.replace(event, previous_table=self._choice.previous)
            case LobbyShown() | GameStarted():
                self._choice.note_let_in()
            case GameEnded():
                self._write_record(event)
            case LeagueShown() | AwardsGiven():
                self._news.post(event)
        if self._profile:
            profile = replace(self._profile, name=self._player.name)
            self._finished.hear(event, profile, self._choice.network.table)
        self._bots.handle(event)
        self._awake.hear(event)
        self._tell(event)
        if self._serving:
            self._serving.hear(event)

    def _tell(self, event: Event) -> None:
        self._show(event)
        self._set_ups.hear(event)
        self._reviewer.hear(event)

    def _write_record(self, ended: GameEnded) -> None:
        if ended.mismatch:
            self._failure = Problem(Words("A game failed its check. {why}", why=ended.mismatch))
        if self._records:
            self._records.write(ended.record)

    def _record_failed(self, failure: Problem) -> None:
        self._failure = failure
        if self._session and self._setup.player.games != 1:  # or it is about to be said on leaving
            self._warn(failure.words)

    def _warn(self, words: Words) -> None:
        self._show(Notice(words, warning=True))

    def submit(self, command: Command) -> None:
        """Carry out what the player asks, or pass it on to the table."""
        match command:
            case ServeBrowsers() | InviteAt():
                self._serve(command)
            case SaveSetUp() | DeleteSetUp():
                self._set_ups.submit(command)
            case AskReviewer() | StopReviewer() | KeepRetry():
                self._reviewer.submit(command)
            case SwitchTable(name, code):
                self._choice.switch(name, code)
                self._end_stay()
            case GoBack():
                if self._choice.previous:
                    self._choice.go_back()
                    self._end_stay()
            case TryAgain():
                self._choice.try_again()
                self._end_stay()
            case LeaveTable():
                self._leave()
            case _:
                self._remember(command)
                if self._session:
                    self._session.submit(command)

    def _serve(self, command: ServeBrowsers | InviteAt) -> None:
        match command:
            case ServeBrowsers(on) if self._serving:
                self._serving.switch(on)
            case InviteAt(address) if self._serving:
                self._serving.address.choose(address)

    def _remember(self, command: TableCommand) -> None:
        """Keep the player's name and role for the next table."""
        match command:
            case SetWatching(watching) if self._player.role != "bot":
                self._player = replace(self._player, role="watcher" if watching else "person")
            case Rename(name):
                self._player = replace(self._player, name=name)
                if self._setup.remembered_name and self._profile:
                    try:
                        remember_name(self._profile.home, name)
                    except BadHome as bad:
                        self._warn(bad.words)

    def _leave(self) -> None:
        self._is_leaving = True
        self._choice.stay_away()
        if self._records:
            self._records.hurry()
        if self._session is None and self._waiting_for_choice is None:
            self._scope.cancel()
        self._end_stay()

    def _end_stay(self) -> None:
        if self._waiting_for_choice:
            self._waiting_for_choice.cancel()
        if self._session:
            self._session.submit(LeaveTable())

"""Starts and stops serving seats to browsers. The web server itself is handed in."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import trio

from p2pcards.base.exception_groups import ungrouped
from p2pcards.base.words import Problem, Words
from p2pcards.net.network import Network
from p2pcards.peer.session import Session
from p2pcards.store.home import BadHome, Profile
from p2pcards.store.web_access import WebAccess, WebAccessFile, new_access
from p2pcards.table.core import commands, events

PAGE_CAN_BE_CHANGED = Words(
    "A browser cannot check who sent its page. Somebody who takes over this Wi-Fi could "
    "change the page, and so get in."
)
_NOT_ALLOWED = Words("This table is locked, so browsers wait until its opener invites them.")


class AddressChoice:
    """The address at which the player wants phones invited, if they have chosen one."""

    def __init__(self) -> None:
        self.chosen: str | None = None
        self.changed = trio.Event()
        """Set, and replaced, by each choice."""

    def choose(self, address: str) -> None:
        self.chosen = address
        self.changed.set()
        self.changed = trio.Event()


class LaptopNews:
    """Passes on to the browsers' seats what only the data folder can tell: league and awards."""

    def __init__(self) -> None:
        self.latest: dict[type, events.Event] = {}
        """For a seat that comes later."""
        self.tell_seats: Callable[[events.Event], None] = lambda event: None

    def post(self, event: events.LeagueShown | events.AwardsGiven) -> None:
        self.latest[type(event)] = event
        self.tell_seats(event)


@dataclass(frozen=True, slots=True)
class ServingPeer:
    """What a web server needs of the peer that it runs in."""

    key: bytes
    network: Network
    """Its `port` is the one that the peer listens on."""
    access: WebAccess
    address: AddressChoice
    invite: Callable[[events.Invitation], None]
    """To be called once it listens, and again if its address changes."""
    news: LaptopNews


WebServer = Callable[[ServingPeer], Awaitable[None]]
"""Serves until cancelled. Raises Problem if it cannot."""


class ServingSwitch:
    """Runs the server while the player wants it and the table allows it, for one stay."""

    def __init__(
        self,
        server: WebServer,
        profile: Profile,
        network: Network,
        session: Session,
        show: Callable[[events.Event], None],
        news: LaptopNews,
        *,
        is_wanted: bool,
    ) -> None:
        self._server = server
        self._key = profile.identity.key
        self._network = network
        self._session = session
        self._show = show
        self._news = news
        self._file = WebAccessFile(profile, network.table, network.code)
        self._access: WebAccess | None = None
        self.is_wanted = is_wanted
        self.address = AddressChoice()
        self._is_allowed = network.code is None
        self._is_listening = self._is_in_game = self._has_warned = self._may_host = False
        self._due = trio.Event()
        self._scope = trio.CancelScope()

    def switch(self, on: bool) -> None:
        """Serve, or stop. Stopping also makes the old link and PIN worthless."""
        self.is_wanted = on
        if not on:
            self._access = None
            with self._using_file():
                self._file.delete()
        self._review()

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Listening(port=port):
                if not self._is_listening:
                    self._recall_access()  # no sooner, since this event clears a screen's warnings
                self._network, self._is_listening = replace(self._network, port=port), True
            case events.LobbyShown(lobby):
                self._is_in_game = False
                self._is_allowed = self._network.code is None or bool(lobby.options.browsers)
                if self.is_wanted and not self._is_allowed and not self._has_warned:
                    self._seek_permission(event)
            case events.GameStarted(options=options):
                self._is_allowed |= bool(options.browsers)
                self._is_in_game = True
            case events.GameEnded() | events.GameCalledOff():
                self._is_in_game = False
            case _:
                return
        self._review()

    def _recall_access(self) -> None:
        with self._using_file():
            self._access = self._file.read()
        self.is_wanted |= bool(self._access and self._access.is_open)

    def _seek_permission(self, shown: events.LobbyShown) -> None:
        """Allow browsers if this player is the opener, and otherwise say who must."""
        self._has_warned, is_opener = True, shown.you == shown.opener
        self._show(events.Notice(PAGE_CAN_BE_CHANGED if is_opener else _NOT_ALLOWED, warning=True))
        if is_opener:
            self._session.submit(commands.SetOption("browsers", True))

    @property
    def _should_serve(self) -> bool:
        return self.is_wanted and self._is_allowed and self._is_listening

    def _review(self) -> None:
        if self.is_wanted and self._is_listening and not self._may_host:
            self._may_host = True
            self._session.submit(commands.AllowHosting())
        if self._should_serve:
            self._due.set()
        else:
            self._scope.cancel()

    async def run(self) -> None:
        """Serve whenever that is due, until cancelled."""
        try:
            while True:
                await self._due.wait()
                self._due = trio.Event()
                if self._should_serve:
                    await self._serve()
        finally:
            if self._access and self._access.is_open:
                self._keep(replace(self._access, is_open=self._is_in_game))

    async def _serve(self) -> None:
        access = self._access or new_access()

        def invite(invitation: events.Invitation) -> None:
            self._keep(replace(access, port=invitation.port, is_open=True))
            self._show(events.ServingChanged(invitation))

        peer = ServingPeer(self._key, self._network, access, self.address, invite, self._news)
        try:
            with ungrouped(), trio.CancelScope() as self._scope:
                await self._server(peer)
        except Problem as problem:
            self._give_up(problem.words)
        except OSError as error:
            self._give_up(Words("Cannot serve phones: {why}.", why=error.strerror or error))
        finally:
            self._show(events.ServingChanged(None))

    def _give_up(self, why: Words) -> None:
        """Stop serving, and let the game go on."""
        self.is_wanted = False
        self._show(events.Notice(why, warning=True))

    def _keep(self, access: WebAccess) -> None:
        self._access = access
        with self._using_file():
            self._file.write(access)

    @contextmanager
    def _using_file(self) -> Iterator[None]:
        """Only warn of a file that fails, since a guest can scan the code again."""
        try:
            yield
        except BadHome as bad:
            self._show(events.Notice(bad.words, warning=True))

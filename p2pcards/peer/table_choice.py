"""Keeps track of the table that a peer is at, the one it came from, and the one it wants."""

from dataclasses import replace

from p2pcards.net.network import Network
from p2pcards_protocol.lobby import Options
from p2pcards_protocol.text import table_id


class TableChoice:
    def __init__(self, network: Network, options: Options) -> None:
        self.network = network
        self.options = options
        """The command's, until some table has let the peer in."""
        self._sat_at: Network | None = None
        self._previous: Network | None = None
        self._next: Network | None = None

    @property
    def previous(self) -> str | None:
        """The name of the table that `go_back` goes to."""
        return self._previous.table if self._previous else None

    @property
    def has_next(self) -> bool:
        return self._next is not None

    def note_let_in(self) -> None:
        self._sat_at, self.options = self.network, Options()

    def switch(self, name: str, code: str | None) -> None:
        """Choose a table by name. Typed addresses are kept only for the table they were for."""
        is_same = table_id(name) == table_id(self.network.table)
        connect = self.network.connect if is_same else ()
        self._next = replace(self.network, table=name, code=code, connect=connect)

    def try_again(self) -> None:
        self._next, self.options = self.network, Options()

    def go_back(self) -> None:
        self._next = self._previous

    def stay_away(self) -> None:
        self._next = None

    def move_on(self) -> bool:
        """Make the next table the present one. Return False if there is none."""
        if self._next is None:
            return False
        self.network, self._next = self._next, None
        self._previous = None if self._sat_at == self.network else self._sat_at
        return True

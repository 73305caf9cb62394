"""Keeps a machine's set-ups: those that its players save, and that of its last game."""

from collections.abc import Callable

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.game import Rules
from p2pcards.peer.commands import DeleteSetUp, SetUpCommand
from p2pcards.store.home import data_folder
from p2pcards.store.set_ups import SetUpFiles
from p2pcards.table.core.events import Event, GameStarted, LobbyShown, Notice, SetUpsListed
from p2pcards.table.core.set_ups import LAST, checked_name, is_same_name, set_up_of
from p2pcards_protocol.lobby import Options

MOST_SAVED = 50


class SetUpKeeper:
    """Follows one peer's table, so that it can save how that is set up.

    A guest's seat in a browser may use the machine's set-ups, and add to them while it is the
    opener. It can neither replace nor delete one.
    """

    def __init__(self, show: Callable[[Event], None], *, is_guest: bool) -> None:
        self._show = show
        self._is_guest = is_guest
        self._options = Options()
        self._other_rules: dict[str, Rules] = {}
        self._is_opener = self._is_listed = False
        self._faults_told: set[Words] = set()

    def hear(self, event: Event) -> None:
        """Note the table's options. Each game's become the `LAST` set-up."""
        match event:
            case LobbyShown(lobby=lobby):
                self._options, self._other_rules = lobby.options, lobby.other_rules
                self._is_opener = event.you == event.opener
                if self._is_opener and not self._is_listed:
                    self._warn_on_failure(self._list)
            case GameStarted(options=options):
                self._options, self._is_listed = options, False
                if not self._is_guest:
                    self._warn_on_failure(lambda: self._store(LAST))

    def submit(self, command: SetUpCommand) -> None:
        if self._is_opener:
            change = self._delete if isinstance(command, DeleteSetUp) else self._save
            self._warn_on_failure(lambda: change(command.name))

    def _save(self, typed: str) -> None:
        name = checked_name(typed)
        names = [saved.name for saved in _files().read()[0] if saved.name != LAST]
        is_new = not any(is_same_name(name, other) for other in names)
        if self._is_guest and not is_new:
            taken = Words(
                "There is a set-up called {name} already. Give this one another name.",
                name=quoted(name),
            )
            raise Problem(taken)
        if is_new and len(names) >= MOST_SAVED:
            full = Words(
                "This machine keeps {count} set-ups, which is the most. Delete one first.",
                count=len(names),
            )
            raise Problem(full)
        self._store(name)
        self._show(Notice(Words("Saved the set-up {name}.", name=name)))
        self._list()

    def _delete(self, name: str) -> None:
        if not self._is_guest:
            _files().delete(name)
            self._list()

    def _store(self, name: str) -> None:
        _files().save(name, set_up_of(self._options, self._other_rules))

    def _list(self) -> None:
        self._is_listed = True
        found, faults = _files().read()
        for fault in faults:
            if fault not in self._faults_told and not self._is_guest:  # it names a path
                self._faults_told.add(fault)
                self._show(Notice(fault, warning=True))
        self._show(SetUpsListed(tuple(found), may_replace=not self._is_guest))

    def _warn_on_failure(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Problem as problem:
            self._show(Notice(problem.words, warning=True))


def _files() -> SetUpFiles:
    return SetUpFiles(data_folder())

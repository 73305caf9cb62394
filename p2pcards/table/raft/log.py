"""One peer's copy of a game's log, with the term and vote that it must not forget."""

from collections.abc import Sequence
from functools import partial, reduce

from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import JournalPage, Logged, Opened, Voted
from p2pcards.table.deal.terms import SignedGame
from p2pcards_protocol.limits import MAX_ENTRIES_PER_MESSAGE
from p2pcards_protocol.log import AnyEntry, Elected, Moved, Voter, Voters

_HEAVY_ENTRY = 8
"""An entry with shares, ballots or a verdict takes the room of this many moves in a message."""


def majority(voters: int) -> int:
    return voters // 2 + 1


def after_change(voters: tuple[Voter, ...], change: Voters) -> tuple[Voter, ...]:
    """Apply a change of voters. A machine has one vote at most, and the last voter stays."""
    others = tuple(voter for voter in voters if voter.key != change.voter.key)
    return (*others, change.voter) if change.joins else others or voters


def voters_after(signed: SignedGame, entries: Sequence[AnyEntry]) -> tuple[Voter, ...]:
    changes = (entry for entry in entries if isinstance(entry, Voters))
    return reduce(after_change, changes, signed.first_voters)


def batch(entries: Sequence[AnyEntry], after: int) -> tuple[AnyEntry, ...]:
    """Take as many of the entries that follow as fit in one message."""
    taken: list[AnyEntry] = []
    room = MAX_ENTRIES_PER_MESSAGE
    for entry in entries[after : after + room]:
        room -= 1 if isinstance(entry, Moved) and entry.verdict is None else _HEAVY_ENTRY
        if room < 0:
            break
        taken.append(entry)
    return tuple(taken)


def folded(pages: Sequence[JournalPage]) -> Opened | None:
    """Fold a journal's pages into one."""
    if not pages or not isinstance(first := pages[0], Opened):
        return None
    term, vote, entries, commit = first.term, first.vote, list(first.entries), first.commit
    for page in pages[1:]:
        if isinstance(page, Voted):
            term, vote = page.term, page.vote
        elif isinstance(page, Logged):
            entries[page.after :] = page.entries
            commit = page.commit
    return Opened(
        first.charter, first.incarnation, term, vote, tuple(entries), min(commit, len(entries))
    )


class GameLog:
    """The entries, which count from 1. A watcher or a browser's seat never stores them."""

    def __init__(self, ctx: Context, signed: SignedGame, opened: Opened) -> None:
        self._ctx = ctx
        self.signed = signed
        self.me = Voter(ctx.me, opened.incarnation)
        self.is_stored = ctx.me in signed.electors
        self.term, self.vote, self.commit = opened.term, opened.vote, opened.commit
        self._entries: list[AnyEntry] = []
        self.synced = 0
        self.membership_entries: list[int] = []
        """Where the entries are that name a host or change the voters."""
        self._voters = [(1, signed.first_voters)]
        self._rewrites = 0
        self._extend(opened.entries)
        self._store(opened)

    @property
    def entries(self) -> Sequence[AnyEntry]:
        return self._entries

    @property
    def has_begun(self) -> bool:
        """Whether cards may have been shown, so that this is more than a shuffle."""
        return self.commit > 0 or any(isinstance(entry, Moved) for entry in self._entries)

    @property
    def last(self) -> int:
        return len(self.entries)

    @property
    def voters(self) -> tuple[Voter, ...]:
        """Who votes now. A change counts as soon as it is in the log."""
        return self._voters[-1][1]

    @property
    def are_voters_settled(self) -> bool:
        """Whether the last change of voters is committed."""
        return self._voters[-1][0] <= self.commit

    def voters_at(self, index: int) -> tuple[int, tuple[Voter, ...]]:
        """Return the index of the entry with the shares, and the voters, as of that entry."""
        return next(pair for pair in reversed(self._voters) if pair[0] <= max(1, index))

    def term_at(self, index: int) -> int:
        return self.entries[index - 1].term if index else 0

    def as_page(self) -> Opened:
        """Return all that a journal would hold of this log."""
        entries = tuple(self.entries)
        return Opened(
            self.signed.charter, self.me.incarnation, self.term, self.vote, entries, self.commit
        )

    def promise(self, term: int, vote: bytes | None) -> None:
        """Store the term, and the vote cast in it. Send the vote only once that is synced."""
        self.term, self.vote = term, vote
        self._store(Voted(term, vote))

    def write(self, after: int, entries: tuple[AnyEntry, ...]) -> None:
        """Put these in place of whatever follows that many entries, and store them."""
        self._truncate(after)
        self._extend(entries)
        self._store(Logged(after, entries, self.commit))
        if any(isinstance(entry, Voters) for entry in entries):
            names = ", ".join(self.signed.name_of(voter.key) for voter in self.voters)
            self._ctx.trace(f"term {self.term}: the voters are {names}")

    def commit_to(self, index: int) -> None:
        is_first, self.commit = self.commit == 0, index
        if is_first:  # once cards are shown, a restart must not take this for a failed shuffle
            self._store(Logged(self.last, (), index))

    def _truncate(self, after: int) -> None:
        if after < self.last:
            del self._entries[after:]
            self.membership_entries = [index for index in self.membership_entries if index <= after]
            self._voters[1:] = [pair for pair in self._voters[1:] if pair[0] <= after]
            self.synced = min(self.synced, after)
            self._rewrites += 1

    def _extend(self, entries: Sequence[AnyEntry]) -> None:
        for index, entry in enumerate(entries, self.last + 1):
            if isinstance(entry, Elected | Voters):
                self.membership_entries.append(index)
            if isinstance(entry, Voters) and entry.voter.key in self.signed.electors:
                self._voters.append((index, after_change(self.voters, entry)))
        self._entries += entries

    def _store(self, page: JournalPage) -> None:
        if self.is_stored:
            self._ctx.store(page)
        self._ctx.after_sync(partial(self._mark_synced, self.last, self._rewrites))

    def _mark_synced(self, index: int, rewrites: int) -> None:
        if rewrites == self._rewrites:
            self.synced = index

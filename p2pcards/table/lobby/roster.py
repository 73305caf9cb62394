"""Who is in a lobby, as its host lists them: in what order, by what names, and how ready."""

from msgspec.structs import replace

from p2pcards.table.core.context import Context
from p2pcards.table.core.options import filled, what_is_played
from p2pcards.table.lobby.seating import free_name
from p2pcards_protocol.limits import MAX_PEERS
from p2pcards_protocol.lobby import Lobby, Member


class Roster:
    """Lists the members. A person who is lost without a word stays for the stand-in's wait."""

    def __init__(self, ctx: Context, members: tuple[Member, ...], opener: bytes | None) -> None:
        """List the members. `opener` ran the table before a restart, and does so on coming back."""
        self._ctx = ctx
        self._known = {member.key: member for member in members}  # in order of coming
        self._awaited_opener = opener
        self._missing_since: dict[bytes, float] = {}
        self._left_out: set[bytes] = set()

    def members(self, guests: dict[bytes, Member], lobby: Lobby) -> tuple[Member, ...]:
        """List the members. `guests` follow this host now, and are as they describe themselves."""
        if any(key not in self._known and m.role != "watcher" for key, m in guests.items()):
            self._left_out.clear()  # a newcomer stops the deal
        played, patience_s = what_is_played(lobby.options), filled(lobby.options).stand_in_s or 0
        members: list[Member] = []
        idle: set[bytes] = set()
        for key in dict.fromkeys([*self._known, *guests]):
            member = self._present(guests[key], played) if key in guests else self._absent(key)
            if member and key not in lobby.removed and len(members) < MAX_PEERS:
                is_overdue = self._missing_for_s(member, key in guests) > patience_s
                if key in guests or not is_overdue:
                    members.append(member)
                if is_overdue or (key in self._left_out and not member.ready):
                    idle.add(key)
        named = self._named(members, lobby.options.bot_names)
        self._known |= named
        if self._awaited_opener in named:
            self.put_first(self._awaited_opener)
        listed = (member for key, member in self._known.items() if key in named)
        return tuple(_sitting_out(member) if member.key in idle else member for member in listed)

    def put_first(self, key: bytes) -> None:
        self._known = {key: self._known[key], **self._known}
        self._awaited_opener = None

    def leave_out(self, keys: set[bytes]) -> None:
        """Have these watch the next game, unless they get ready after all."""
        self._left_out = keys

    def refresh(self, members: tuple[Member, ...]) -> None:
        """Forget whoever has gone, and take in each link's delay."""
        here = {member.key for member in members}
        self._known = {key: self._with_delay(m) for key, m in self._known.items() if key in here}
        self._missing_since = {k: at for k, at in self._missing_since.items() if k in here}

    def _named(self, members: list[Member], bots: tuple[str, ...]) -> dict[bytes, Member]:
        """Make the names differ. Whoever has a name keeps it, and one who asks gets a suffix."""

        def is_asking(member: Member) -> bool:
            return member.key not in self._known or self._known[member.key].name != member.name

        taken, names = list(bots), {}
        for member in sorted(members, key=is_asking):
            names[member.key] = free_name(member.name, taken)
            taken.append(names[member.key])
        return {
            m.key: m if names[m.key] == m.name else replace(m, name=names[m.key], asked_name=m.name)
            for m in members
        }

    def _present(self, guest: Member, played: bytes) -> Member:
        known = self._known.get(guest.key)
        return replace(
            guest,
            asked_name=None,
            ready=guest.ready and not guest.away and guest.ready_for in (None, played),
            ready_for=None,
            delay_ms=known.delay_ms if known else None,
        )

    def _absent(self, key: bytes) -> Member | None:
        known = self._known[key]
        if known.role != "person" or key in self._ctx.left:
            return None
        return replace(known, ready=False, away=key not in self._ctx.links)

    def _missing_for_s(self, member: Member, is_guest: bool) -> float:
        """Return how long the member has been missing, or less than zero if they are here."""
        if is_guest and not member.away:
            self._missing_since.pop(member.key, None)
            return -1.0
        since = self._missing_since.setdefault(member.key, self._ctx.now)
        return self._ctx.now - max(since, self._ctx.awake_since)

    def _with_delay(self, member: Member) -> Member:
        link = self._ctx.links.get(member.key)
        if link is None or link.trip_s is None:
            return replace(member, delay_ms=None)
        delay_ms = round(link.trip_s * 1000)
        is_steady = member.delay_ms is not None and abs(delay_ms - member.delay_ms) <= 1
        return member if is_steady else replace(member, delay_ms=delay_ms)


def _sitting_out(member: Member) -> Member:
    return replace(member, role="watcher", sits_out=member.sits_out or member.role == "person")

"""What a lobby would play, who would sit where, and what it still waits for."""

import dataclasses
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, repeat

from msgspec.structs import replace

from p2pcards.base.words import Problem, Words
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Game, Rules
from p2pcards.games.records import Record
from p2pcards.table.core.options import game_of, unpack_saved
from p2pcards.table.deal.terms import FEWEST_TO_SHARE_VOTES
from p2pcards_protocol.limits import MAX_NAME_CHARS, MAX_SEATS
from p2pcards_protocol.lobby import Level, Lobby, Member
from p2pcards_protocol.shuffle import Seat
from p2pcards_protocol.text import name_id

STAND_IN_LEVEL: Level = "medium"
COUNTDOWN_S = 3.0
BOTS_WAIT_S = 3.0
BOTS_WAIT_FOR_SAVED_SEATS_S = 10.0


@dataclasses.dataclass(frozen=True, slots=True)
class SeatingPlan:
    game: str
    rules: Rules
    seats: tuple[Seat, ...]
    waiting: Words | None = None
    blocked: bool = False
    patience_s: float = 0.0
    """How long to wait for others, once nothing else is awaited."""


def plan_for(lobby: Lobby) -> SeatingPlan:
    """Work out who would play what. Every peer gets the same plan from the same lobby."""
    plan, options = _plan_seats(lobby), lobby.options
    if plan.blocked:
        return plan
    if waiting := _waiting_for_person(lobby, plan) or _waiting_for_answer(lobby, plan):
        return dataclasses.replace(plan, waiting=waiting)
    if away := _names_away(lobby, plan.seats):
        waiting = Words("Waiting for {names} to come back.", names=", ".join(away))
        return dataclasses.replace(plan, waiting=waiting)
    if not plan.waiting and (full := _names_without_disk(lobby, plan.seats)):
        waiting = Words(
            "No game can be kept: the disk of {names} is full or stuck. Free some space there.",
            names=", ".join(full),
        )
        return dataclasses.replace(plan, waiting=waiting, blocked=True)
    if _has_person(lobby.members) and not options.players and options.pace_ms != 0:
        return dataclasses.replace(plan, patience_s=COUNTDOWN_S)
    return plan


def _waiting_for_person(lobby: Lobby, plan: SeatingPlan) -> Words | None:
    """Keep bots from playing scored games while the people sit out. Scripts alone may go on."""
    is_wanted = any(m.sits_out for m in lobby.members) or not any(s.key for s in plan.seats)
    if is_wanted and len(plan.seats) >= 2 and not _has_person(lobby.members):
        return Words("Waiting for a person to take a seat.")
    return None


def _waiting_for_answer(lobby: Lobby, plan: SeatingPlan) -> Words | None:
    """Deal nobody into another game than they named, while the opener may yet change it."""
    if all(wish.options.game in (None, plan.game) for wish in lobby.wishes):
        return None
    opener = next((m.name for m in lobby.members if m.key == opener_of(lobby)), "?")
    return Words("Waiting for {name} to say which game it will be.", name=opener)


def _names_away(lobby: Lobby, seats: Sequence[Seat]) -> list[str]:
    """Name the seated who are away. A browser's seat is, while the machine that serves it is."""
    here = {member.key for member in lobby.members if not member.away}
    seated = {seat.key for seat in seats}
    return [
        member.name
        for member in lobby.members
        if member.key in seated and not {member.key, member.via or member.key} <= here
    ]


def _names_without_disk(lobby: Lobby, seats: Sequence[Seat]) -> list[str]:
    """Name the full disks, if they would stop the game: the host's, or half of the voters'."""
    machines = machines_for(lobby, seats)
    voters = [member for member in lobby.members if member.key in machines and not member.via]
    if len(voters) < FEWEST_TO_SHARE_VOTES:
        voters = [member for member in voters if member.key == lobby.host]
    full = [member for member in voters if member.disk_full]
    is_fatal = 2 * len(full) >= len(voters) or any(member.key == lobby.host for member in full)
    return [member.name for member in full] if is_fatal else []


def _plan_seats(lobby: Lobby) -> SeatingPlan:
    options = lobby.options
    peers = [member for member in lobby.members if member.role != "watcher"]
    bots = bot_seats(lobby)
    wanted = options.players if lobby.games == 0 else None
    seats = _seat(peers, bots, wanted or MAX_SEATS, lobby.games)
    try:
        if options.saved:
            return _plan_saved(lobby, peers, bots, unpack_saved(options.saved))
        game = find_game(game_of(options))
        if lobby.games and not _has_person(peers):  # nobody could add a deck for a late comer
            seats = _seat(peers, bots, _most_seats(game, options.rules, len(seats)), lobby.games)
        rules = game.settle_rules(max(2, len(seats)), options.rules)
    except Problem as problem:
        return SeatingPlan(game_of(options), options.rules, seats, problem.words, blocked=True)
    waiting = _waiting(lobby, peers, len(seats))
    is_bots_only = lobby.games == 0 and not wanted and not _has_person(peers)
    return SeatingPlan(
        game.name, rules, seats, waiting, patience_s=BOTS_WAIT_S if is_bots_only else 0.0
    )


def opener_of(lobby: Lobby) -> bytes:
    """Return who runs the table: the first person among the members, or else the host."""
    return next((member.key for member in lobby.members if member.role == "person"), lobby.host)


def bot_seats(lobby: Lobby) -> list[Seat]:
    levels = lobby.options.bots or ()
    return [Seat(name, level=level) for level, name in zip(levels, _bot_names(lobby), strict=False)]


def with_bots(lobby: Lobby, bots: Sequence[Seat]) -> Lobby:
    """Seat these built-in bots, each under its name for as long as it stays."""
    levels = tuple(bot.level for bot in bots if bot.level)
    names = tuple(bot.name for bot in bots)
    return replace(lobby, options=replace(lobby.options, bots=levels, bot_names=names))


def new_bot_name(lobby: Lobby) -> str:
    """Choose a name that nobody here has, and that has no points to inherit."""
    return next(
        _numbered_bots(one.name for one in (*lobby.members, *bot_seats(lobby), *lobby.scores))
    )


def free_name(name: str, taken: Collection[str]) -> str:
    """Return the name, or the name with the first number that sets it apart."""
    suffixes = chain([""], (f" {number}" for number in count(2)))
    names = (name[: MAX_NAME_CHARS - len(suffix)].rstrip() + suffix for suffix in suffixes)
    folded = set(map(name_id, taken))
    return next(free for free in names if name_id(free) not in folded)


def after_game(lobby: Lobby) -> Lobby:
    """Make the lobby for the next game, before any points are added."""
    if lobby.options.bots:
        lobby = with_bots(lobby, bot_seats(lobby))
    options = replace(lobby.options, saved=None)
    return replace(lobby, games=lobby.games + 1, options=options, wishes=())


def machines_for(lobby: Lobby, seats: Sequence[Seat]) -> list[bytes]:
    """List who must sign: the seated peers, the machines that serve any of them, and the host."""
    seated = [seat.key for seat in seats if seat.key]
    servers = [m.via for key in seated for m in lobby.members if m.key == key and m.via]
    return list(dict.fromkeys([*seated, *servers, lobby.host]))


def may_host(member: Member) -> bool:
    """Say whether others may count on this member to take a lobby over."""
    return member.role != "watcher" and not (member.via or member.away or member.disk_full)


def _seat(peers: list[Member], bots: list[Seat], room: int, games: int) -> tuple[Seat, ...]:
    seats = [Seat(peer.name, peer.key) for peer in peers[: max(1, room - len(bots))]]
    seats = (seats + bots)[:room]
    lead = games % len(seats) if seats else 0  # the lead moves on with each game
    return (*seats[lead:], *seats[:lead])


def _most_seats(game: type[Game], rules: Rules, wanted: int) -> int:
    for seats in range(wanted, 2, -1):
        with suppress(Problem):
            game.settle_rules(seats, rules)
            return seats
    return 2


def _waiting(lobby: Lobby, peers: list[Member], seated: int) -> Words | None:
    wanted = lobby.options.players
    if wanted and (lobby.games == 0 or not _has_person(peers)):
        if seated < wanted:
            return Words("Waiting for players: {count} of {wanted}.", count=seated, wanted=wanted)
        return None
    if seated < 2:
        return Words("Waiting for a second player.")
    return _waiting_for_ready(peers)


def _waiting_for_ready(peers: list[Member]) -> Words | None:
    if idle := [peer.name for peer in peers if not peer.ready]:
        return Words("Waiting for {names} to be ready.", names=", ".join(idle))
    return None


def _plan_saved(lobby: Lobby, peers: list[Member], bots: list[Seat], saved: Record) -> SeatingPlan:
    """Seat peers where their names are in the record, then anywhere. Bots take what is left."""
    unseated = list(peers)
    named: list[Member | None] = []
    for name in saved.players:
        named.append(next((p for p in unseated if name_id(p.name) == name_id(name)), None))
        unseated = [peer for peer in unseated if peer is not named[-1]]
    levels = chain((bot.level for bot in bots), repeat(STAND_IN_LEVEL))
    names = _bot_names(lobby)
    seats = []
    for owner in named:
        peer = owner or (unseated.pop(0) if unseated else None)
        seats.append(Seat(peer.name, peer.key) if peer else Seat(next(names), level=next(levels)))

    here, wanted = len(peers) + len(bots), min(len(seats), lobby.options.players or len(seats))
    waiting, patience_s = None, 0.0
    if here < wanted and lobby.options.players:
        waiting = Words("Waiting for players: {count} of {wanted}.", count=here, wanted=wanted)
    elif here < wanted:
        waiting = _waiting_for_ready(peers)
        patience_s = 0.0 if _has_person(peers) else BOTS_WAIT_FOR_SAVED_SEATS_S
    return SeatingPlan(saved.game, saved.rules, tuple(seats), waiting, patience_s=patience_s)


def _bot_names(lobby: Lobby) -> Iterator[str]:
    given = lobby.options.bot_names
    return chain(given, _numbered_bots(chain(given, (member.name for member in lobby.members))))


def _numbered_bots(taken: Iterable[str]) -> Iterator[str]:
    folded = set(map(name_id, taken))
    return (name for number in count(1) if (name := f"Bot {number}").casefold() not in folded)


def _has_person(peers: Sequence[Member]) -> bool:
    return any(peer.role == "person" for peer in peers)

"""What a lobby would play, who would sit where, and what it still waits for."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count, repeat

from msgspec.structs import replace

from p2pcards.base.words import Problem, Words
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Game, Rules
from p2pcards.games.records import Record
from p2pcards.table.core.options import game_of, unpack_saved
from p2pcards_protocol.limits import MAX_NAME_CHARS, MAX_PEERS, MAX_SEATS
from p2pcards_protocol.lobby import Level, Lobby, Member, Score
from p2pcards_protocol.shuffle import Seat

STAND_IN_LEVEL: Level = "medium"
BOTS_WAIT_S = 3.0
BOTS_WAIT_FOR_SAVED_SEATS_S = 10.0


@dataclass(frozen=True, slots=True)
class SeatingPlan:
    game: str
    rules: Rules
    seats: tuple[Seat, ...]
    waiting: Words | None = None
    blocked: bool = False
    patience_s: float = 0.0
    """How long to wait for others, once nothing else is awaited."""


def plan_for(lobby: Lobby) -> SeatingPlan:
    """Every peer works out the same plan from the same lobby."""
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
    """The person who has been here longest. A bot cannot change anything."""
    return next((member.key for member in lobby.members if member.role == "person"), lobby.host)


def bot_seats(lobby: Lobby) -> list[Seat]:
    levels = lobby.options.bots or ()
    return [Seat(name, level=level) for level, name in zip(levels, _bot_names(lobby), strict=False)]


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, or the name with the first number that sets it apart."""
    suffixes = chain([""], (f" {number}" for number in count(2)))
    names = (name[: MAX_NAME_CHARS - len(suffix)].rstrip() + suffix for suffix in suffixes)
    folded = {other.casefold() for other in taken}
    return next(free for free in names if free.casefold() not in folded)


def after_game(lobby: Lobby) -> Lobby:
    """The lobby for the next game, before any points are added."""
    return replace(lobby, games=lobby.games + 1, options=replace(lobby.options, saved=None))


def scored(lobby: Lobby, seats: Sequence[Seat], places: Sequence[int | None]) -> Lobby:
    """A player scores a point for each player beaten."""
    scores = {score.name: score for score in lobby.scores}
    final = [place or len(places) for place in places]
    for seat, place in zip(seats, final, strict=True):
        before = scores.pop(seat.name, Score(seat.name))
        scores[seat.name] = Score(
            seat.name,
            games=before.games + 1,
            wins=before.wins + (place == 1 and final.count(1) == 1),
            points=before.points + sum(other > place for other in final),
        )
    return replace(lobby, scores=tuple(scores.values())[-2 * MAX_PEERS :])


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
    """Peers take the seats that bear their names, then the rest; bots take what is left."""
    unseated = list(peers)
    named: list[Member | None] = []
    for name in saved.players:
        named.append(next((p for p in unseated if p.name.casefold() == name.casefold()), None))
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
    taken = {member.name.casefold() for member in lobby.members}
    return (name for number in count(1) if (name := f"Bot {number}").casefold() not in taken)


def _has_person(peers: list[Member]) -> bool:
    return any(peer.role == "person" for peer in peers)

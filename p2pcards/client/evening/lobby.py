"""Describes the table between games: who is here, what they will play, and what it waits for."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from p2pcards.base import advice
from p2pcards.base.words import Text, Words
from p2pcards.client.evening.announcements import evening_so_far, member_with, who_runs_the_table
from p2pcards.client.evening.evening import Evening, won_the_evening
from p2pcards.client.evening.league import LeagueTable
from p2pcards.client.evening.other_tables import describe_table
from p2pcards.client.interaction.scene import Body
from p2pcards.client.naming import listed
from p2pcards.client.set_up.options import LEVELS, OptionRow, level_row
from p2pcards.client.set_up.summary import TableSummary, summarize
from p2pcards.table.core.events import Listening, LobbyShown
from p2pcards.table.lobby.seating import bot_seats
from p2pcards_protocol.lobby import Level, Member

_READY = Words("ready")


class OptionShown(Struct, frozen=True):
    key: str
    """The target of "previous_value" and "next_value"."""
    name: Words
    value: Text
    meaning: Words


class ChoiceRow(Struct, frozen=True):
    id: str
    target: str
    """With `id`, it names the row's action."""
    name: Text
    meaning: Words
    is_current: bool | None = None
    """Whether the table plays this now. None for a row that opens something."""


class PlayerRow(Struct, frozen=True):
    name: str
    """The target of "remove", "hand_on" and "player"."""
    label: Text
    status: Words
    aside: Text = ""
    is_bot: bool = False
    """A built-in one. A scripted peer is marked in its label."""
    level: Level | None = None
    """Set if it can be changed, and `option` is then how."""
    option: OptionShown | None = None
    is_opener: bool = False
    is_ready: bool = False


class Waiting(Struct, frozen=True):
    """What the table waits for before it deals."""

    words: Words
    blocked: bool
    for_you: bool
    advice: str | None
    """The id of an action of yours that would help."""


class TableNearby(Struct, frozen=True):
    name: str
    description: Words


class LobbyBody(Body, tag="lobby", frozen=True):
    heading: Words
    players: Sequence[PlayerRow]
    plays: TableSummary
    waiting: Waiting
    way_in: Words | None
    other_tables: Sequence[TableNearby]
    opener: Words | None
    """Says who runs the table, if a person does."""
    may_let_back: str | None
    """The last person removed, if this player can undo that."""
    evening: Words | None
    """Set if an evening is going on, or has just been won."""
    league: LeagueTable | None
    choices: Sequence[ChoiceRow] = ()
    """What the opener may choose to play, and then the ways to change or save that."""
    pointed: int = -1
    """The row that keys act on, if any, counting the choices and then the players."""
    offers_lesson: bool = False


def describe_lobby(evening: Evening, shown: LobbyShown, waiting: Waiting) -> LobbyBody:
    listening, removed = evening.listening, shown.lobby.removed_names
    return LobbyBody(
        heading=Words("Players ({count})", count=len(shown.seats)),
        players=player_rows(shown),
        plays=summarize(shown),
        waiting=waiting,
        way_in=way_in(listening) if listening else None,
        other_tables=[TableNearby(one.name, describe_table(one)) for one in evening.other_tables],
        opener=describe_opener(shown),
        may_let_back=removed[-1].name if removed and shown.you == shown.opener else None,
        evening=_how_the_evening_stands(shown),
        league=evening.league_table(),
    )


def _how_the_evening_stands(shown: LobbyShown) -> Words | None:
    if shown.winner:
        return won_the_evening(shown.winner)
    return evening_so_far(shown) if shown.lobby.played else None


def _option_shown(row: OptionRow) -> OptionShown:
    return OptionShown(row.key, row.label.name, row.value, row.label.meaning)


def describe_waiting(evening: Evening, shown: LobbyShown, deal_in_s: int = 0) -> Waiting:
    """Say what the table waits for. `deal_in_s` is what is left of any countdown."""
    words, me, step = shown.waiting, evening.me, None
    if deal_in_s:
        words = Words("Dealing in {seconds} s, unless more players come.", seconds=deal_in_s)
    if len(shown.seats) < 2 and me and me.role == "person":
        step = "add_bot"
    elif evening.may_get_ready and not shown.blocked:
        step = "ready"
    elif evening.is_watching:
        step = "take_seat"
    elif shown.you == shown.opener and left_out_by_dealing(shown):
        step = "deal_now"
    return Waiting(words, shown.blocked, evening.may_get_ready, step)


def describe_opener(shown: LobbyShown) -> Words | None:
    opener = member_with(shown, shown.opener)
    return who_runs_the_table(shown, opener) if opener and opener.role == "person" else None


def left_out_by_dealing(shown: LobbyShown) -> list[str]:
    """Name those who would watch if the opener dealt now: nobody, if too few would be left."""
    others = (one for one in shown.lobby.members if one.key != shown.opener)
    idle = [one.name for one in others if one.role == "person" and not one.ready]
    return idle if len(shown.seats) - len(idle) >= 2 else []


def way_in(listening: Listening) -> Words | None:
    addresses = () if listening.is_offline else listening.addresses
    return advice.TELL_FRIENDS.filled(address=addresses[0]) if addresses else None


def readiness(shown: LobbyShown, member: Member) -> Words:
    if member.away:
        return Words("away")
    if member.learning:
        return Words("in a lesson")
    if all(seat.key != member.key for seat in shown.seats):
        return Words("watching")
    return _READY if member.ready else Words("not ready")


def marks_of(shown: LobbyShown, member: Member) -> Iterator[Words]:
    """List what sets this member apart."""
    if member.key == shown.you:
        yield Words("you")
    if member.role == "bot":
        yield Words("bot")
    if member.via:
        yield Words("browser")
    if any(score.came_last and score.key == member.key for score in shown.lobby.scores):
        yield Words("loser")
    if member.disk_full:
        yield Words("disk full")


def marked(name: str, marks: list[Words]) -> Text:
    return Words("{name} ({marks})", name=name, marks=listed(marks)) if marks else name


def player_rows(shown: LobbyShown) -> list[PlayerRow]:
    """List the members, and then the bots in the order that they came, since the seats rotate."""
    rows = [_member_row(shown, member) for member in shown.lobby.members]
    numbers = {bot.name: number for number, bot in enumerate(bot_seats(shown.lobby))}
    for seat in sorted(shown.seats, key=lambda seat: numbers.get(seat.name, len(numbers))):
        if seat.level:
            row = PlayerRow(seat.name, seat.name, LEVELS[seat.level], is_bot=True)
            if seat.name in numbers:  # one that only fills a record's empty seat cannot be changed
                option = _option_shown(level_row(seat.name, seat.level))
                row = replace(row, level=seat.level, option=option)
            rows.append(row)
    return rows


def _member_row(shown: LobbyShown, member: Member) -> PlayerRow:
    label = marked(member.name, list(marks_of(shown, member)))
    delay: Text = "" if member.delay_ms is None else Words("{ms} ms", ms=member.delay_ms)
    aside = Words("host") if member.key == shown.lobby.host else delay
    is_opener = member.key == shown.opener and member.role == "person"
    status = readiness(shown, member)
    is_ready = status == _READY
    return PlayerRow(member.name, label, status, aside, is_opener=is_opener, is_ready=is_ready)

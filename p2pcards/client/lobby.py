"""The table between games: who is here, what they will play, and what this player may change."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2pcards.base.words import Text, Words
from p2pcards.client.actions import Action, ActionQuestion
from p2pcards.client.evening import Evening
from p2pcards.client.options import LEVELS, OptionRow, level_row, option_rows
from p2pcards.peer.controls import Controls
from p2pcards.table.core.events import LobbyShown
from p2pcards.table.lobby.seating import bot_seats
from p2pcards_protocol.lobby import Level, Member, Options

DEFAULT_LEVEL: Level = "medium"


@dataclass(frozen=True, slots=True)
class PlayerRow:
    name: str
    """The target of "remove"."""
    label: Text
    status: Words
    aside: Text = ""
    is_bot: bool = False
    level: OptionRow | None = None


@dataclass(frozen=True, slots=True)
class Waiting:
    """What the table waits for before it deals."""

    words: Words
    blocked: bool
    for_you: bool
    advice: str | None
    """The id of an action of yours that would help."""


@dataclass(frozen=True, slots=True)
class LobbyDescription:
    players: list[PlayerRow]
    seated: int
    options: list[OptionRow]
    waiting: Waiting
    way_in: Words | None
    other_tables: tuple[str, ...]


def describe_lobby(evening: Evening, shown: LobbyShown) -> LobbyDescription:
    return LobbyDescription(
        players=_player_rows(shown),
        seated=len(shown.seats),
        options=option_rows(shown),
        waiting=describe_waiting(evening, shown),
        way_in=way_in(evening.listening.addresses) if evening.listening else None,
        other_tables=evening.other_tables,
    )


def describe_waiting(evening: Evening, shown: LobbyShown) -> Waiting:
    advice = None
    if len(shown.seats) < 2 and evening.me and evening.me.role == "person":
        advice = "add_bot"
    elif evening.may_get_ready and not shown.blocked:
        advice = "ready"
    return Waiting(shown.waiting, shown.blocked, evening.may_get_ready, advice)


def way_in(addresses: tuple[str, ...]) -> Words | None:
    if not addresses:
        return None
    return Words(
        "If friends cannot find you: p2pcards play --connect {address}", address=addresses[0]
    )


def readiness(shown: LobbyShown, member: Member) -> Words:
    if all(seat.key != member.key for seat in shown.seats):
        return Words("watching")
    return Words("ready") if member.ready else Words("not ready")


def marked_as_you(name: str) -> Words:
    return Words("{name} ({marks})", name=name, marks=Words("you"))


def lobby_actions(evening: Evening, shown: LobbyShown, controls: Controls) -> Iterator[Action]:
    """All but getting ready, which the client holds back just after a game."""
    me, opener_only, players = evening.me, _opener_only(shown), _player_rows(shown)

    def add_bot(level: Level, label: Words, target: str = "") -> Action:
        return Action("add_bot", label, lambda _: controls.add_bot(level), target)

    def change(which: str, row: OptionRow, options: Options) -> Action:
        label = Words("change")
        return Action(which, label, lambda _: controls.change(options), row.key, None, opener_only)

    def remove(player: PlayerRow) -> Action:
        name, refusal = player.name, None if player.is_bot else opener_only
        if me and name == me.name:
            refusal = Words("To leave the table yourself, use q.")
        return Action(
            "remove", Words("remove"), lambda _: controls.remove(name), name, None, refusal
        )

    if me and me.role == "person":
        yield add_bot(DEFAULT_LEVEL, Words("add a bot"))
        yield from (add_bot(level, label, target=level) for level, label in LEVELS.items())
    for row in [*option_rows(shown), *(player.level for player in players if player.level)]:
        if row.previous and row.next:
            yield change("previous_value", row, row.previous)
            yield change("next_value", row, row.next)
    yield from map(remove, players)
    which_table = ActionQuestion(Words("Which table?"))
    yield Action(
        "go_to",
        Words("go to another table"),
        lambda name: controls.switch_table(name, None),
        question=which_table,
    )


def _opener_only(shown: LobbyShown) -> Words | None:
    """Why this player may not change the table, unless they may."""
    if shown.you == shown.opener:
        return None
    name = next((one.name for one in shown.lobby.members if one.key == shown.opener), "?")
    return Words("Only {name}, who opened the table, can change that.", name=name)


def _player_rows(shown: LobbyShown) -> list[PlayerRow]:
    """Bots are listed in the order of the options, since the seats rotate with each game."""
    rows = [_member_row(shown, member) for member in shown.lobby.members]
    numbers = {bot.name: number for number, bot in enumerate(bot_seats(shown.lobby))}
    for seat in sorted(shown.seats, key=lambda seat: numbers.get(seat.name, len(numbers))):
        if seat.level:  # one that only fills a record's empty seat is not in the options
            level = level_row(shown, numbers[seat.name]) if seat.name in numbers else None
            rows.append(PlayerRow(seat.name, seat.name, LEVELS[seat.level], "", True, level))
    return rows


def _member_row(shown: LobbyShown, member: Member) -> PlayerRow:
    label = marked_as_you(member.name) if member.key == shown.you else member.name
    delay: Text = "" if member.delay_ms is None else Words("{ms} ms", ms=member.delay_ms)
    aside = Words("host") if member.key == shown.lobby.host else delay
    return PlayerRow(member.name, label, readiness(shown, member), aside)

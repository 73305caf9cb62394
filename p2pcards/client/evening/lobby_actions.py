"""What a player may do between games."""

from collections.abc import Callable, Iterator
from functools import reduce

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.evening.announcements import member_with
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.lobby import PlayerRow, left_out_by_dealing, player_rows
from p2pcards.client.evening.options import LEVELS, OptionRow, option_rows
from p2pcards.client.interaction.actions import Action, ActionQuestion
from p2pcards.client.naming import listed
from p2pcards.peer.commands import Submit
from p2pcards.table.core import commands
from p2pcards.table.core.events import LobbyShown
from p2pcards.table.core.options import game_of
from p2pcards.table.lobby.requests import with_change
from p2pcards_protocol.lobby import Level

DEFAULT_LEVEL: Level = "medium"

_ECHO_S = 1.0
_NAMING = ActionQuestion(Words("What is your name?"))


class AskedOptions:
    """Changes that the host has not shown yet. Each key of a burst builds on the one before."""

    def __init__(self) -> None:
        self._asked: list[commands.OptionChange] = []
        self._until = 0.0

    def add(self, change: commands.OptionChange, now: float) -> None:
        earlier = self._asked if now < self._until else []
        self._asked, self._until = [*earlier, change], now + _ECHO_S

    def applied_to(self, shown: LobbyShown, now: float) -> LobbyShown:
        """The lobby as it will be. A change that the host has shown already does no harm twice."""
        if now >= self._until:
            return shown
        lobby = reduce(with_change, self._asked, shown.lobby)
        return replace(shown, lobby=lobby, game=game_of(lobby.options))


def option_actions(
    shown: LobbyShown, submit: Callable[[commands.OptionChange], None]
) -> Iterator[Action]:
    opener_only = _opener_only(shown)

    def step(which: str, row: OptionRow, change: commands.OptionChange) -> Action:
        return Action(which, Words("change"), lambda _: submit(change), row.key, None, opener_only)

    for row in [*option_rows(shown), *(one.level for one in player_rows(shown) if one.level)]:
        if row.previous and row.next:
            yield step("previous_value", row, row.previous)
            yield step("next_value", row, row.next)


def seating_actions(evening: Evening, shown: LobbyShown, submit: Submit) -> Iterator[Action]:
    """Those that change who is at the table."""
    me = evening.me

    def add_bot(level: Level, label: Words, target: str = "") -> Action:
        return Action("add_bot", label, lambda _: submit(commands.AddBot(level)), target)

    def remove(player: PlayerRow) -> Action:
        name, refusal, question = player.name, None, None
        if me and name == me.name:
            refusal = Words("That is you. Leave the table instead.")
        elif not player.is_bot:
            refusal, question = _opener_only(shown), _removal_question(shown, name)
        return Action(
            "remove",
            Words("remove"),
            lambda _: submit(commands.Remove(name)),
            name,
            question,
            refusal,
        )

    if me and me.role == "person":
        yield add_bot(DEFAULT_LEVEL, Words("add a bot"))
        yield from (add_bot(level, label, target=level) for level, label in LEVELS.items())
    yield from map(remove, player_rows(shown))


def seat_choice(evening: Evening, submit: Submit) -> Action:
    """To play the next game, or to watch it: whichever is the change."""

    def set_watching(watching: bool) -> None:
        evening.is_watching = watching
        submit(commands.SetWatching(watching))

    if evening.is_watching:
        return Action("take_seat", Words("take a seat"), lambda _: set_watching(False))
    return Action("watch", Words("just watch"), lambda _: set_watching(True))


def own_actions(shown: LobbyShown, submit: Submit) -> Iterator[Action]:
    def rename(name: str) -> None:
        if name.strip():
            submit(commands.Rename(name))

    yield Action("rename", Words("change your name"), rename, "", _NAMING)


def opener_actions(shown: LobbyShown, submit: Submit) -> Iterator[Action]:
    refusal = _opener_only(shown)

    def hand_on(name: str) -> Action:
        label = Words("let {name} run the table", name=name)
        return Action(
            "hand_on", label, lambda _: submit(commands.HandOn(name)), name, None, refusal
        )

    def let_back(name: str) -> Action:
        label = Words("let {name} back in", name=name)
        return Action(
            "let_back", label, lambda _: submit(commands.LetBack(name)), name, None, refusal
        )

    if idle := left_out_by_dealing(shown):
        label = Words("deal without {names}", names=listed(idle))
        yield Action("deal_now", label, lambda _: submit(commands.DealNow()), refusal=refusal)
    yield from map(let_back, dict.fromkeys(one.name for one in reversed(shown.lobby.removed_names)))
    for member in shown.lobby.members:
        if member.role == "person" and member.key != shown.opener and not member.away:
            yield hand_on(member.name)


def _removal_question(shown: LobbyShown, name: str) -> ActionQuestion:
    text = Words("Remove {name} from the table? You can let them back in.", name=name)
    return ActionQuestion(text, (Words("removes them"), Words("keeps them")))


def _opener_only(shown: LobbyShown) -> Words | None:
    """Why this player may not change the table, unless they may."""
    if shown.you == shown.opener:
        return None
    name = _name_of(shown, shown.opener)
    return Words("Only {name}, who runs the table, can do that.", name=name)


def _name_of(shown: LobbyShown, key: bytes) -> str:
    member = member_with(shown, key)
    return member.name if member else "?"

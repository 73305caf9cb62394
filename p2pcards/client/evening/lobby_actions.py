"""What a player may do between games."""

from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.evening.announcements import member_with
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.lobby import PlayerRow, left_out_by_dealing, player_rows
from p2pcards.client.evening.options import LEVELS, OptionRow, level_row, option_rows
from p2pcards.client.interaction.pages import Menu, Pointer
from p2pcards.client.interaction.scene import ENTER, Action, Input, Outcome, Question
from p2pcards.client.naming import listed
from p2pcards.table.core import commands
from p2pcards.table.core.events import LobbyShown
from p2pcards.table.core.options import game_of
from p2pcards.table.lobby.requests import with_change
from p2pcards_protocol.lobby import Level

DEFAULT_LEVEL: Level = "medium"

_ECHO_S = 1.0
"""How long a change is waited for, before the lobby is taken as it is shown."""
_NAMING = Question(Words("What is your name?"))
_ON_YOURSELF, _ON_ANOTHER = ("rename", "watch", "take_seat"), ("remove", "hand_on")


class LobbyActions:
    """Lists the lobby's actions. The arrows and some letters act on the row that is pointed at."""

    def __init__(self, evening: Evening, way: Input) -> None:
        self._evening = evening
        self._way = way
        self._pointer = Pointer()
        self._asked: list[commands.OptionChange] = []
        """Changes that the host may not have shown yet, so that each key of a burst counts."""
        self._asked_until = 0.0

    def note_asked(self, change: commands.OptionChange, now: float) -> None:
        earlier = self._asked if now < self._asked_until else []
        self._asked, self._asked_until = [*earlier, change], now + _ECHO_S

    def pointed_row(self, options: Sequence[object], players: Sequence[PlayerRow]) -> int:
        """Say where the pointer is, counting the options and then the players."""
        return self._pointer.place_among(_row_names(options, players))

    def actions(self, shown: LobbyShown, now: float, *, has_rows: bool) -> list[Action]:
        """List them all. Without `has_rows` a result hides the lobby, so nothing is pointed at."""
        evening, players = self._evening, player_rows(shown)
        found = [*_readiness(evening, is_rematch=not has_rows), *_adding_bots(evening)]
        found += _opener_actions(shown)
        if has_rows or self._way.is_typed:
            found += self._row_actions(self._expected(shown, now), players)
        found += [seat_choice(evening, is_listed=has_rows), _renaming()]
        if self._way is Input.TOUCH:
            found += filter(None, (_player_menu(evening, one.name, found) for one in players))
        return found

    def _expected(self, shown: LobbyShown, now: float) -> LobbyShown:
        """Give the lobby as it will be. A change that it shows already does no harm twice."""
        if now >= self._asked_until:
            return shown
        lobby = reduce(with_change, self._asked, shown.lobby)
        return replace(shown, lobby=lobby, game=game_of(lobby.options))

    def _row_actions(self, shown: LobbyShown, players: Sequence[PlayerRow]) -> Iterator[Action]:
        options = option_rows(shown)
        names = _row_names(options, players)
        at = self._pointer.place_among(names)
        levels = {one.name: one.level for one in player_rows(shown) if one.level}
        for number, row in enumerate(options):
            if self._way.is_typed:
                yield from _steps(shown, row, (f"-{number + 1}",), (f"+{number + 1}",))
            else:
                yield from _steps(shown, row, *_arrows(is_pointed=number == at))
        pointed = players[at - len(options)].name if at >= len(options) else None
        last_bot = next((one.name for one in reversed(players) if one.is_bot), None)
        for player in players:
            is_pointed = player.name == pointed
            if (level := levels.get(player.name)) and player.is_bot:
                row = level_row(player.name, level)
                yield from _steps(shown, row, *_arrows(is_pointed=is_pointed))
            if removal := self._removal(shown, player):
                keys = ("x", "delete", "backspace") * (player.name == (pointed or last_bot))
                yield replace(removal, keys=keys, key_name="x" if is_pointed else None)
        yield from _handing_on(shown, pointed)
        yield from self._pointer.actions(names)
        other_box = self._pointer.moving_to(names, 0 if pointed else len(options))
        yield Action("point_across", Words("point"), other_box, ("tab", "shift tab"))

    def _removal(self, shown: LobbyShown, player: PlayerRow) -> Action | None:
        name, me, refusal, question = player.name, self._evening.me, None, None
        if me and me.via and (server := member_with(shown, me.via)) and server.name == name:
            return None  # every page that it serves would go with it
        if me and name == me.name:
            refusal = Words("That is you. Leave the table instead.")
        elif not player.is_bot:
            refusal = opener_only(shown)
            question = Question(
                Words("Remove {name} from the table? You can let them back in.", name=name),
                (Words("removes them"), Words("keeps them")),
                is_for_people=True,
            )
        return Action("remove", Words("remove"), commands.Remove(name), (), name, question, refusal)


def _row_names(options: Sequence[object], players: Sequence[PlayerRow]) -> list[object]:
    """Name each row for the pointer, which keeps its place among options and follows a player."""
    return [*range(len(options)), *(one.name for one in players)]


def _arrows(*, is_pointed: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return (("left",), ("right", " ")) if is_pointed else ((), ())


def _steps(
    shown: LobbyShown, row: OptionRow, down: tuple[str, ...], up: tuple[str, ...]
) -> Iterator[Action]:
    if row.previous and row.next:
        label, refusal, name = Words("change"), opener_only(shown), "←→" if up else None
        yield Action("previous_value", label, row.previous, down, row.key, refusal=refusal)
        yield Action("next_value", label, row.next, up, row.key, refusal=refusal, key_name=name)


def _readiness(evening: Evening, *, is_rematch: bool) -> Iterator[Action]:
    if (me := evening.me) is None or evening.is_watching:
        return
    if me.ready:
        label = Words("cancel ready")
        yield Action("unready", label, commands.SetReady(False), ("r",), key_name="r")
    else:
        label = Words("rematch") if is_rematch else Words("ready")
        yield Action("ready", label, commands.SetReady(True), ("enter", "r"), key_name=ENTER)


def _adding_bots(evening: Evening) -> Iterator[Action]:
    if (me := evening.me) and me.role == "person":
        label = Words("add a bot")
        yield Action("add_bot", label, commands.AddBot(DEFAULT_LEVEL), ("b",), key_name="b")
        for level, label in LEVELS.items():
            yield Action("add_bot", label, commands.AddBot(level), target=level)


def seat_choice(evening: Evening, *, is_listed: bool = False) -> Action:
    """Offer to play the next game, or to watch it: whichever is the change."""
    name = "v" if is_listed else None
    if evening.is_watching:
        label = Words("take a seat")
        return Action("take_seat", label, commands.SetWatching(False), ("v",), key_name=name)
    return Action("watch", Words("just watch"), commands.SetWatching(True), ("v",), key_name=name)


def _renaming() -> Action:
    def rename(name: str) -> Outcome:
        return commands.Rename(name) if name.strip() else None

    return Action("rename", Words("change your name"), rename, ("n",), question=_NAMING)


def _opener_actions(shown: LobbyShown) -> Iterator[Action]:
    refusal = opener_only(shown)
    if idle := left_out_by_dealing(shown):
        label = Words("deal without {names}", names=listed(idle))
        yield Action("deal_now", label, commands.DealNow(), ("d",), refusal=refusal)
    latest_first = dict.fromkeys(one.name for one in reversed(shown.lobby.removed_names))
    for number, name in enumerate(latest_first):
        label, keys = Words("let {name} back in", name=name), () if number else ("u",)
        yield Action("let_back", label, commands.LetBack(name), keys, name, refusal=refusal)


def _handing_on(shown: LobbyShown, pointed: str | None) -> Iterator[Action]:
    for member in shown.lobby.members:
        if member.role == "person" and member.key != shown.opener and not member.away:
            name, key = member.name, "g" if member.name == pointed else None
            yield Action(
                "hand_on",
                Words("let {name} run the table", name=name),
                commands.HandOn(name),
                keys=(key,) if key else (),
                target=name,
                refusal=opener_only(shown),
                key_name=key,
            )


def _player_menu(evening: Evening, name: str, actions: Sequence[Action]) -> Action | None:
    """Offer a menu of what may be done to one player, if anything may. A finger has no pointer."""
    is_me = evening.me is not None and evening.me.name == name

    def pick(actions: Sequence[Action]) -> list[Action]:
        if is_me:
            return [one for one in actions if one.id in _ON_YOURSELF]
        return [one for one in actions if one.id in _ON_ANOTHER and one.target == name]

    if all(one.refusal for one in pick(actions)):
        return None
    return Action("player", Words("more"), lambda _: Menu(name, pick), target=name)


def opener_only(shown: LobbyShown) -> Words | None:
    """Say why this player may not change the table, unless they may."""
    if shown.you == shown.opener:
        return None
    opener = member_with(shown, shown.opener)
    return Words(
        "Only {name}, who runs the table, can do that.", name=opener.name if opener else "?"
    )

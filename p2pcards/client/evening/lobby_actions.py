"""What a player may do between games."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.evening.announcements import member_with
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.lobby import (
    ChoiceRow,
    LobbyBody,
    PlayerRow,
    left_out_by_dealing,
    player_rows,
)
from p2pcards.client.interaction.pages import Menu, Pointer
from p2pcards.client.interaction.scene import ENTER, Action, Input, Outcome, Question, find_action
from p2pcards.client.naming import listed
from p2pcards.client.set_up.choices import SetUpChoice, ShortChoice, choosing_by_name
from p2pcards.client.set_up.options import LEVELS, level_row, option_rows, step_actions
from p2pcards.client.set_up.settings_page import SettingsPage
from p2pcards.table.core import commands
from p2pcards.table.core.events import LobbyShown, SetUpsListed
from p2pcards.table.core.options import game_of
from p2pcards.table.lobby.requests import with_change
from p2pcards.table.lobby.seating import plan_for
from p2pcards_protocol.lobby import Level

DEFAULT_LEVEL: Level = "medium"

_ECHO_S = 1.0
"""How long a change is waited for, before the lobby is taken as it is shown."""
_NAMING = Question(Words("What is your name?"))
_SETTINGS_ROW = ChoiceRow(
    "settings",
    "",
    Words("All the settings…"),
    Words("Give any rank any power, and set house rules and the table's options."),
)
_SAVING_ROW = ChoiceRow(
    "save_set_up",
    "",
    Words("Save this set-up…"),
    Words("Keep both games' rules and the table's options under a name, for another evening."),
)
_REMOVING_KEYS = ("x", "delete", "backspace")
_ON_YOURSELF, _ON_ANOTHER = ("rename", "watch", "take_seat"), ("remove", "hand_on")


class LobbyActions:
    """Lists the lobby's actions. The arrows and some letters act on the row that is pointed at."""

    def __init__(self, evening: Evening, way: Input) -> None:
        self._evening = evening
        self._way = way
        self._pointer = Pointer()
        self._short_choice = ShortChoice()
        self._chosen = ""
        """The key of the choice that this player last made."""
        self._asked: list[commands.OptionChange] = []
        """Changes that the host may not have shown yet, so that each key of a burst counts."""
        self._asked_until = 0.0

    def note_asked(self, change: commands.OptionChange, now: float) -> None:
        if isinstance(change, commands.SetGame):
            self._pointer = Pointer()
        earlier = self._asked if now < self._asked_until else []
        self._asked, self._asked_until = [*earlier, change], now + _ECHO_S

    def note_kept(self, kept: SetUpsListed) -> None:
        self._short_choice.kept = kept

    def with_rows(self, body: LobbyBody, shown: LobbyShown, now: float) -> LobbyBody:
        """Add the short choice to the lobby, and say where the pointer is."""
        rows = _choice_rows(shown, self._choices(self._expected(shown, now)))
        at = self._pointed(rows, body.players)
        if self._selects(rows, at):
            body = replace(body, waiting=replace(body.waiting, advice="select"))
        return replace(body, choices=rows, pointed=at)

    def actions(self, shown: LobbyShown, now: float, *, has_rows: bool) -> list[Action]:
        """List them all. Without `has_rows` a result hides the lobby, so nothing is pointed at."""
        evening, players = self._evening, player_rows(shown)
        found = [*_readiness(evening, is_rematch=not has_rows), *_adding_bots(evening)]
        found += _opener_actions(shown)
        if has_rows or self._way.is_typed:
            expected = self._expected(shown, now)
            choices = self._choices(expected)
            found += self._set_up_actions(expected, choices)
            found = self._with_pointer(found, expected, _choice_rows(shown, choices), players)
        found += [seat_choice(evening, is_listed=has_rows), _renaming()]
        if self._way is Input.TOUCH:
            found += filter(None, (_player_menu(evening, one.name, found) for one in players))
        return found

    def _expected(self, shown: LobbyShown, now: float) -> LobbyShown:
        """Give the lobby as it will be. A change that it shows already does no harm twice."""
        if now >= self._asked_until:
            return shown
        lobby = reduce(with_change, self._asked, shown.lobby)
        if game_of(lobby.options) != shown.game:
            shown = replace(shown, game=game_of(lobby.options), rules=plan_for(lobby).rules)
        return replace(shown, lobby=lobby)

    # What is played

    def _choices(self, shown: LobbyShown) -> list[SetUpChoice]:
        return self._short_choice.choices(shown.lobby) if shown.you == shown.opener else []

    def _set_up_actions(self, shown: LobbyShown, choices: list[SetUpChoice]) -> Iterator[Action]:
        refusal = opener_only(shown)
        yield self._short_choice.saving(refusal)
        yield from self._short_choice.deleting(choices)
        if self._way.is_typed:
            yield choosing_by_name(choices, shown.game, refusal)
            for number, row in enumerate(option_rows(shown), 1):
                yield from step_actions(row, (f"-{number}",), (f"+{number}",), refusal)
            return
        yield Action("settings", Words("settings"), self._open_settings, ("c",), key_name="c")
        for choice in choices:
            choose = partial(self._choose, choice)
            yield Action("choose_set_up", Words("choose"), choose, target=choice.key)

    def _choose(self, choice: SetUpChoice, _: str) -> Outcome:
        self._pointer, self._chosen = Pointer(), choice.key
        return choice.change

    def _open_settings(self, _: str) -> Outcome:
        def lobby_at(now: float) -> LobbyShown | None:
            shown = self._evening.lobby
            return self._expected(shown, now) if shown else None

        self._pointer = Pointer()
        return SettingsPage(lobby_at, opener_only)

    # The pointer

    def _pointed(self, rows: Sequence[ChoiceRow], players: Sequence[PlayerRow]) -> int:
        """Find the pointer. Until it is moved, it rests on what the table plays."""
        current = [at for at, row in enumerate(rows) if row.is_current]
        current.sort(key=lambda at: rows[at].target != self._chosen)
        self._pointer.rest_at(current[0] if current else -1)
        return self._pointer.place_among(_row_names(rows, players))

    def _selects(self, rows: Sequence[ChoiceRow], at: int) -> bool:
        """Say whether Enter acts on the pointer's row. Otherwise it says that you are ready."""
        return self._pointer.has_moved and at < len(rows) and not rows[at].is_current

    def _with_pointer(
        self,
        actions: list[Action],
        shown: LobbyShown,
        rows: Sequence[ChoiceRow],
        players: Sequence[PlayerRow],
    ) -> list[Action]:
        """Add the actions of the row that is pointed at, ahead of any others with their keys."""
        names, at = _row_names(rows, players), self._pointed(rows, players)
        pointed = players[at - len(rows)].name if at >= len(rows) else None
        if self._selects(rows, at):
            actions = [self._selecting(rows[at], actions), *map(_without_enter, actions)]
        if 0 <= at < len(rows) and self._pointer.has_moved:
            actions = [_deleting_by_key(action, rows[at]) for action in actions]
        if pointed is None and not self._way.is_typed:
            actions = [*actions, *_switching_games(shown)]
        other_box = self._pointer.moving_to(names, 0 if pointed else len(rows))
        return [
            *actions,
            *self._player_actions(shown, players, pointed),
            *self._pointer.actions(names),
            Action("point_across", Words("point"), other_box, ("tab", "shift tab")),
        ]

    def _selecting(self, row: ChoiceRow, actions: Sequence[Action]) -> Action:
        def select(_: str) -> Outcome:
            self._pointer = Pointer()
            return find_action(actions, row.id, target=row.target)

        return Action("select", Words("select"), select, ("enter", " "), key_name=ENTER)

    def _player_actions(
        self, shown: LobbyShown, players: Sequence[PlayerRow], pointed: str | None
    ) -> Iterator[Action]:
        levels = {one.name: one.level for one in player_rows(shown) if one.level}
        last_bot = next((one.name for one in reversed(players) if one.is_bot), None)
        for player in players:
            is_pointed = player.name == pointed
            if (level := levels.get(player.name)) and player.is_bot:
                down, up = (("left",), ("right", " ")) if is_pointed else ((), ())
                yield from step_actions(level_row(player.name, level), down, up, opener_only(shown))
            if removal := self._removal(shown, player):
                keys = _REMOVING_KEYS * (player.name == (pointed or last_bot))
                yield replace(removal, keys=keys, key_name="x" if is_pointed else None)
        yield from _handing_on(shown, pointed)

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


def _choice_rows(shown: LobbyShown, choices: Sequence[SetUpChoice]) -> list[ChoiceRow]:
    rows = [
        ChoiceRow("choose_set_up", one.key, one.name, one.meaning, one.is_current)
        for one in choices
    ]
    return [*rows, _SETTINGS_ROW, _SAVING_ROW] if rows else [_SETTINGS_ROW]


def _row_names(rows: Sequence[ChoiceRow], players: Sequence[PlayerRow]) -> list[object]:
    return [*((row.id, row.target) for row in rows), *(one.name for one in players)]


def _without_enter(action: Action) -> Action:
    return replace(action, keys=("r",), key_name="r") if action.id == "ready" else action


def _deleting_by_key(action: Action, pointed: ChoiceRow) -> Action:
    is_its = (action.id, action.target) == ("delete_set_up", pointed.target)
    return replace(action, keys=_REMOVING_KEYS, key_name="x") if is_its else action


def _switching_games(shown: LobbyShown) -> Iterator[Action]:
    """Offer the other game, with the house rules that it last had here."""
    steps = step_actions(option_rows(shown)[0], ("left",), ("right",), opener_only(shown))
    return (replace(action, key_name=None) for action in steps)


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

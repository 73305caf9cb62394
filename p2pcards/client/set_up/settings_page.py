"""Every setting and option of a table, in groups. Powers are chosen rank by rank."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby

from msgspec import Struct
from msgspec.structs import replace

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.game.rulebook import Label
from p2pcards.client.interaction.pages import Menu, Pointer
from p2pcards.client.interaction.scene import ENTER, Action, Body, Close, Layer, Note, Scene
from p2pcards.client.naming import RANKS, rank_sign
from p2pcards.client.set_up.options import THE_TABLE, OptionRow, option_rows, step_actions
from p2pcards.client.set_up.summary import rules_name
from p2pcards.games.catalog import find_game
from p2pcards.games.settings import NO_RANK, RankSetting
from p2pcards.table.core.commands import SetRule
from p2pcards.table.core.events import LobbyShown

_PLAIN = Words("plain")
_DONE = Action("close", Words("done"), Close(), ("esc", "c", "q"), key_name="Esc", is_button=True)
_FROM_THE_LOBBY = ("save_set_up", "help", "language")


class SettingShown(Struct, frozen=True):
    key: str
    """The target of "previous_value" and "next_value", or for a rank of "choose_power"."""
    name: Text
    value: Text
    meaning: Words
    is_changed: bool
    """It is not as in the original, or not the default."""
    is_pointed: bool = False


class SettingGroup(Struct, frozen=True):
    title: Words
    rows: Sequence[SettingShown]
    is_by_rank: bool = False


class SettingsBody(Body, tag="settings", frozen=True):
    heading: Words
    groups: Sequence[SettingGroup]
    """The table's own options come last."""


class SettingsPage(Layer):
    """Takes the lobby's place until it is closed. Only the opener can change anything in it."""

    def __init__(
        self,
        lobby_at: Callable[[float], LobbyShown | None],
        refusal: Callable[[LobbyShown], Words | None],
    ) -> None:
        """`lobby_at` gives the lobby as it will be, once this player's changes have arrived."""
        self._lobby_at = lobby_at
        self._refusal = refusal
        self._pointer = Pointer()

    def cover(self, below: Scene, now: float) -> Scene | None:
        if (shown := self._lobby_at(now)) is None:
            return None
        rows = {row.key: row for row in option_rows(shown) if not row.label.power}
        groups = [*_ranks(shown), *_grouped(list(rows.values()))]
        keys = [row.key for group in groups for row in group.rows]
        at = self._pointer.place_among(keys)
        actions = [_DONE, *self._changes(shown, keys, rows, keys[at]), *self._pointer.actions(keys)]
        actions.append(self._to_next_group(groups, keys, at))
        actions += (_as_listed(one) for one in below.actions if one.id in _FROM_THE_LOBBY)
        heading = rules_name(shown.game, shown.lobby.options.rules)
        body = SettingsBody(heading, [_pointing(group, keys[at]) for group in groups])
        notes = [*below.notes, Note("news", below.awaits_you)] if below.awaits_you else below.notes
        return replace(below, body=body, actions=actions, notes=notes, page=None, sidebar=None)

    def _changes(
        self, shown: LobbyShown, keys: Sequence[str], rows: dict[str, OptionRow], pointed: str
    ) -> Iterator[Action]:
        refusal = self._refusal(shown)
        for key in keys:
            down, up = (("left",), ("right", " ", "enter")) if key == pointed else ((), ())
            if key in rows:
                yield from step_actions(rows[key], down, up, refusal)
                continue
            yield Action(
                "choose_power",
                Words("change"),
                partial(_menu_of_powers, shown, key),
                (*down, *up),
                target=key,
                refusal=refusal,
                key_name=ENTER if up else None,
            )

    def _to_next_group(self, groups: Sequence[SettingGroup], keys: list[str], at: int) -> Action:
        first = next(end for end in accumulate(len(group.rows) for group in groups) if end > at)
        move = self._pointer.moving_to(keys, first)
        return Action("point_across", Words("next group"), move, ("tab",), key_name="Tab")


def _as_listed(action: Action) -> Action:
    is_saving = action.id == "save_set_up" and not action.refusal
    return replace(action, key_name="k", is_button=True) if is_saving else action


def _pointing(group: SettingGroup, key: str) -> SettingGroup:
    return replace(group, rows=[replace(row, is_pointed=row.key == key) for row in group.rows])


def _grouped(rows: list[OptionRow]) -> Iterator[SettingGroup]:
    rows.sort(key=lambda row: row.label.group == THE_TABLE)
    for title, group in groupby(rows, lambda row: row.label.group):
        shown = [
            SettingShown(row.key, row.label.name, row.value, row.label.meaning, row.is_changed)
            for row in group
        ]
        yield SettingGroup(title or Words("The rules"), shown)


def _powers(shown: LobbyShown) -> list[tuple[RankSetting, Label, str]]:
    """List each power's setting, its label, and the rank that has it."""
    chosen, labels = shown.lobby.options.rules, rulebook_of(shown.game).labels
    return [
        (setting, labels[setting.key], str(chosen.get(setting.key, setting.default)))
        for setting in find_game(shown.game).settings
        if isinstance(setting, RankSetting) and labels[setting.key].power
    ]


def _ranks(shown: LobbyShown) -> Iterator[SettingGroup]:
    powers = _powers(shown)
    if not powers or shown.lobby.options.saved:
        return
    now = {rank: label for _, label, rank in powers}
    originally = {setting.default: label for setting, label, _ in powers}
    rows = []
    for rank in RANKS:
        label = now.get(rank)
        meaning = label.meaning if label else Words("A plain card, with no power.")
        power = label.power if label and label.power else _PLAIN
        rows.append(
            SettingShown(rank, rank_sign(rank), power, meaning, label != originally.get(rank))
        )
    yield SettingGroup(Words("Powers"), rows, is_by_rank=True)


def _menu_of_powers(shown: LobbyShown, rank: str, _: str) -> Menu:
    choices = list(_power_choices(shown, rank))
    return Menu(
        Words("What does {rank} do?", rank=rank_sign(rank)), lambda _: choices, name="powers"
    )


def _power_choices(shown: LobbyShown, rank: str) -> Iterator[Action]:
    """List what the rank could do, with what it does now first, so that a slip changes nothing."""
    game, powers = shown.game, _powers(shown)
    held = next((setting.key for setting, _, holder in powers if holder == rank), None)
    plain = Action("set_power", _PLAIN, SetRule(game, held, NO_RANK) if held else None)
    choices = {"": plain}
    for setting, label, holder in powers:
        words = label.power or label.name
        if holder not in (rank, NO_RANK):
            words = Words("{power}, in place of {rank}", power=words, rank=rank_sign(holder))
        change = SetRule(game, setting.key, rank)
        choices[setting.key] = Action("set_power", words, change, target=setting.key)
    present = choices.pop(held or "")
    yield replace(present, label=Words("{power}, as now", power=present.label))
    yield from choices.values()

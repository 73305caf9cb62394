"""A game's settings: the values that they take, and how people type them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Integral
from typing import Any, TypeGuard

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.cards import RANKS

Value = int | bool | str
Rules = dict[str, Any]
"""Each setting's `Value`, by its key. Which kind of value it is depends on the key."""

MAX_PLAYERS = 48
MAX_DECKS = 16
NO_RANK = "none"

_YES = ("true", "yes", "y", "on", "1")
_NO = ("false", "no", "n", "off", "0")
_TYPED_RANKS = {
    "10": "T",
    "jack": "J",
    "queen": "Q",
    "king": "K",
    "ace": "A",
    "off": NO_RANK,
    NO_RANK: NO_RANK,
} | {rank.lower(): rank for rank in RANKS}


class BadRules(Problem):
    """No game can be played with these settings and players."""


@dataclass(frozen=True, slots=True)
class Setting:
    """A switch if its default is a bool, else a number. A default of None depends on the table."""

    key: str
    default: Value | None
    low: int = 0
    high: int = 1

    def values(self) -> Sequence[Value]:
        """List every value that it takes."""
        return (False, True) if isinstance(self.default, bool) else range(self.low, self.high + 1)

    def check(self, value: object) -> Value:
        """Return the value as a record holds it. Raises BadRules."""
        if isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
            raise BadRules(
                Words(
                    "{key} must be true or false, not {value}.", key=self.key, value=quoted(value)
                )
            )
        if is_whole(value) and self.low <= int(value) <= self.high:
            return int(value)
        raise BadRules(
            Words(
                "{key} must be a whole number from {low} to {high}, not {value}.",
                key=self.key,
                low=self.low,
                high=self.high,
                value=quoted(value),
            )
        )

    def parse(self, text: str) -> Value:
        """Read a value as a person typed it. Raises BadRules."""
        text = text.strip().strip("\"'").lower()
        if isinstance(self.default, bool):
            return self.check(text in _YES if text in _YES + _NO else text)
        return self.check(int(text) if text.isdecimal() and len(text) < 10 else text)


class RankSetting(Setting):
    """Names one rank, or `NO_RANK`."""

    __slots__ = ()

    def values(self) -> Sequence[Value]:
        return (NO_RANK, *RANKS)

    def check(self, value: object) -> Value:
        if isinstance(value, str | int) and (rank := _TYPED_RANKS.get(str(value).lower())):
            return rank
        raise BadRules(
            Words(
                "{key} must be a rank (2 to 10, J, Q, K or A) or none, not {value}.",
                key=self.key,
                value=quoted(value),
            )
        )


DECKS = Setting("decks", None, 1, MAX_DECKS)


def is_whole(value: object) -> TypeGuard[Integral]:
    """Tell whether a value is a whole number. One of numpy's is, and a bool is not."""
    return isinstance(value, int | Integral) and not isinstance(value, bool)


def parse_rules(settings: Sequence[Setting], texts: Iterable[str]) -> Rules:
    """Read the settings chosen by `KEY=VALUE` texts. A switch that is only named is turned on."""
    chosen: Rules = {}
    known = _by_key(settings)
    for text in texts:
        key, equals, value = text.replace("＝", "=").partition("=")
        setting = _find(known, key.strip().lower().replace("-", "_").replace(" ", "_"))
        if not equals and not isinstance(setting.default, bool):
            example = next(value for value in setting.values() if value != NO_RANK)
            raise BadRules(
                Words("Give {key} a value, as in {key}={low}.", key=setting.key, low=example)
            )
        chosen[setting.key] = setting.parse(value) if equals else True
    return chosen


def defaults_of(settings: Sequence[Setting]) -> Rules:
    """Return every default that does not depend on the table."""
    return {setting.key: setting.default for setting in settings if setting.default is not None}


def without_defaults(settings: Sequence[Setting], chosen: Rules) -> Rules:
    """Return the choices that change something."""
    defaults = defaults_of(settings)
    return {key: value for key, value in chosen.items() if value != defaults.get(key)}


def checked(settings: Sequence[Setting], chosen: Mapping[str, object]) -> Rules:
    """Return the chosen settings as a record holds them. Raises BadRules."""
    known = _by_key(settings)
    return {key: _find(known, key).check(value) for key, value in chosen.items()}


def with_defaults(settings: Sequence[Setting], players: int, chosen: Mapping[str, object]) -> Rules:
    """Check the chosen settings, and add every fixed default. Raises BadRules."""
    if not (is_whole(players) and 2 <= int(players) <= MAX_PLAYERS):
        count = int(players) if is_whole(players) else quoted(players)
        raise BadRules(
            Words("A game takes 2 to {most} players, not {count}.", most=MAX_PLAYERS, count=count)
        )
    if not isinstance(chosen, Mapping):
        raise BadRules(
            Words("The rules must be a dict of settings, not {value}.", value=quoted(chosen))
        )
    rules = defaults_of(settings)
    # A default needs no check, and a simulation settles its rules again for every deal.
    changed = {key: value for key, value in chosen.items() if rules.get(key, ...) is not value}
    return rules | checked(settings, changed)


def with_decks(rules: Rules, players: int, needed: int) -> Rules:
    """Return the rules with enough decks for the deal. Raises BadRules."""
    if needed > MAX_DECKS:
        raise BadRules(
            Words(
                "This deal needs {needed} decks, and the most is {most}. Seat fewer players.",
                needed=needed,
                most=MAX_DECKS,
            )
        )
    if rules.get("decks", needed) < needed:
        raise BadRules(
            Words(
                "With these rules, {players} players need {needed} decks. "
                "Choose at least that many, or leave the number of decks automatic.",
                players=players,
                needed=needed,
            )
        )
    return {"decks": int(needed)} | rules


def _by_key(settings: Sequence[Setting]) -> dict[str, Setting]:
    return {setting.key: setting for setting in settings}


def _find(known: Mapping[str, Setting], key: str) -> Setting:
    if key in known:
        return known[key]
    if near := get_close_matches(str(key)[:40], known, n=1):
        raise BadRules(
            Words("There is no setting {key}. Did you mean {near}?", key=quoted(key), near=near[0])
        )
    raise BadRules(
        Words(
            "There is no setting {key}. This game has: {keys}.",
            key=quoted(key),
            keys=", ".join(known),
        )
    )

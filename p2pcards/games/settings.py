"""A game's settings: their ranges, and how people type them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from p2pcards.base.words import Problem, Words, quoted

Rules = dict[str, int | bool]

MAX_PLAYERS = 48
MAX_DECKS = 16

_YES = ("true", "yes", "y", "on", "1")
_NO = ("false", "no", "n", "off", "0")


class BadRules(Problem):
    """No game can be played with these settings and players."""


@dataclass(frozen=True, slots=True)
class Setting:
    """A switch if its default is a bool, else a number. A default of None depends on the table."""

    key: str
    default: int | bool | None
    low: int = 0
    high: int = 1

    def check(self, value: object) -> int | bool:
        if isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
            raise BadRules(
                Words(
                    "{key} must be true or false, not {value}.", key=self.key, value=quoted(value)
                )
            )
        if type(value) is int and self.low <= value <= self.high:
            return value
        raise BadRules(
            Words(
                "{key} must be a whole number from {low} to {high}, not {value}.",
                key=self.key,
                low=self.low,
                high=self.high,
                value=quoted(value),
            )
        )

    def parse(self, text: str) -> int | bool:
        text = text.strip().strip("\"'").lower()
        if isinstance(self.default, bool):
            return self.check(text in _YES if text in _YES + _NO else text)
        return self.check(int(text) if text.isdecimal() and len(text) < 10 else text)


DECKS = Setting("decks", None, 1, MAX_DECKS)


def parse_rules(settings: Sequence[Setting], texts: Iterable[str]) -> Rules:
    """The settings chosen by `KEY=VALUE` texts. A switch that is only named is turned on."""
    chosen: Rules = {}
    for text in texts:
        key, equals, value = text.replace("＝", "=").partition("=")
        setting = _find(settings, key.strip().lower().replace("-", "_").replace(" ", "_"))
        if not equals and not isinstance(setting.default, bool):
            raise BadRules(
                Words("Give {key} a value, as in {key}={low}.", key=setting.key, low=setting.low)
            )
        chosen[setting.key] = setting.parse(value) if equals else True
    return chosen


def with_defaults(settings: Sequence[Setting], players: int, chosen: Mapping[str, object]) -> Rules:
    """The chosen settings, checked, and every fixed default."""
    if not 2 <= players <= MAX_PLAYERS:
        raise BadRules(
            Words("A game takes 2 to {most} players, not {count}.", most=MAX_PLAYERS, count=players)
        )
    rules = {setting.key: setting.default for setting in settings if setting.default is not None}
    return rules | {key: _find(settings, key).check(value) for key, value in chosen.items()}


def with_decks(rules: Rules, players: int, needed: int) -> Rules:
    """The rules with enough decks for the deal."""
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
                "Set decks={needed}, or leave it out.",
                players=players,
                needed=needed,
            )
        )
    return {"decks": needed} | rules


def _find(settings: Sequence[Setting], key: str) -> Setting:
    known = {setting.key: setting for setting in settings}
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

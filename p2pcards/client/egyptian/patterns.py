"""What each pattern is called, and which of them a table's rules allow."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pcards.base.words import Words
from p2pcards.client.naming import listed
from p2pcards.games.cards import parse_cards
from p2pcards.games.egyptian.patterns import Pattern, pattern_in
from p2pcards.games.game import Rules


class PatternWords(NamedTuple):
    name: Words
    one: Words
    """The name with its article."""
    example: str
    meaning: Words


PATTERNS: dict[Pattern, PatternWords] = {
    "double": PatternWords(
        Words("double"), Words("a double"), "7 7", Words("the top two cards have one rank")
    ),
    "sandwich": PatternWords(
        Words("sandwich"),
        Words("a sandwich"),
        "7 2 7",
        Words("the top card and the third have one rank"),
    ),
    "marriage": PatternWords(
        Words("marriage"),
        Words("a marriage"),
        "K Q",
        Words("the top two are a king and a queen, in either order"),
    ),
    "top_bottom": PatternWords(
        Words("top-and-bottom"),
        Words("a top-and-bottom"),
        "7 … 7",
        Words("the top card has the rank of the pile's first"),
    ),
    "tens": PatternWords(
        Words("sum of ten"),
        Words("a sum of ten"),
        "4 6",
        Words("the top two add up to ten; an ace is 1, and no 10, J, Q or K counts"),
    ),
    "run": PatternWords(
        Words("run"),
        Words("a run"),
        "4 5 6",
        Words("the top three rise or fall by one rank each, from 2 to ace"),
    ),
}

_SETTINGS: dict[Pattern, str] = {
    "sandwich": "sandwiches",
    "marriage": "marriage",
    "top_bottom": "top_bottom",
    "tens": "tens",
    "run": "runs",
}


def patterns_under(rules: Rules) -> list[PatternWords]:
    allowed = (pattern for pattern, setting in _SETTINGS.items() if rules[setting])
    return [PATTERNS["double"], *(PATTERNS[pattern] for pattern in allowed)]


def pattern_shown(pile: Sequence[str], rules: Rules) -> Pattern | None:
    return pattern_in(parse_cards(list(pile)), rules)


def any_of(choices: Sequence[Words]) -> Words:
    *rest, last = choices
    return Words("{these} or {that}", these=listed(rest), that=last) if rest else last


def with_examples(rules: Rules) -> Words:
    """List the patterns in force, as in "a double (7 7) or a sandwich (7 2 7)"."""
    return any_of(
        [
            Words("{pattern} ({example})", pattern=each.one, example=each.example)
            for each in patterns_under(rules)
        ]
    )

"""Reads and checks a tournament's entries."""

from collections.abc import Sequence
from math import comb
from unicodedata import normalize

from p2pcards.arena.plan import Entry
from p2pcards.base.words import Words, quoted
from p2pcards.bots.process.loading import BadStrategy, check_strategy
from p2pcards_protocol.text import clean

MOST_ENTRIES = 100
MOST_GROUPS = 10_000
MOST_NAME_CHARS = 40


def named_entries(texts: Sequence[str], players: int, start_s: float) -> tuple[Entry, ...]:
    """Read `NAME=STRATEGY` texts, and try each strategy. Raises BadStrategy."""
    _check_size(len(texts), players)
    strategies: dict[str, str] = {}
    for text in texts:
        name, strategy = _name_and_strategy(text)
        if name_key(name) in map(name_key, strategies):
            raise BadStrategy(
                Words("Two entries are called {name}. Rename one.", name=quoted(name))
            )
        strategies[name] = strategy
    entries = []
    for name, strategy in strategies.items():
        try:
            entries.append(Entry(name, strategy, check_strategy(strategy, start_s)))
        except BadStrategy as bad:
            raise BadStrategy(Words("Entry {name}: {why}", name=name, why=bad.words)) from None
    return tuple(entries)


def entry_named(name: str, entries: Sequence[Entry]) -> int:
    """Find an entry's place in the list. Raises BadStrategy."""
    keys = [name_key(entry.name) for entry in entries]
    if name_key(name) not in keys:
        raise BadStrategy(
            Words(
                "No entry is called {name}. The entries are: {names}.",
                name=quoted(name),
                names=", ".join(entry.name for entry in entries),
            )
        )
    return keys.index(name_key(name))


def name_key(name: str) -> str:
    """Reduce a name to what is the same in any case, and for either way to write an accent."""
    return normalize("NFC", clean(name, MOST_NAME_CHARS)).casefold()


def _check_size(entries: int, players: int) -> None:
    if not players <= entries <= MOST_ENTRIES:
        raise BadStrategy(
            Words(
                "Tables of {players} take {players} to {most} entries, not {count}.",
                players=players,
                most=MOST_ENTRIES,
                count=entries,
            )
        )
    if comb(entries, players) > MOST_GROUPS:
        raise BadStrategy(
            Words(
                "These entries make over {most} different tables. "
                "Use smaller tables, or fewer entries.",
                most=f"{MOST_GROUPS:,}",
            )
        )


def _name_and_strategy(text: str) -> tuple[str, str]:
    rest, equals, strategy = text[1:].partition("=")  # a name may begin with any sign
    name = clean(text[:1] + rest, MOST_NAME_CHARS + 1)
    if not (equals and name) or name.startswith("exec:"):
        raise BadStrategy(
            Words(
                "The entry {text} has no name. Write NAME=STRATEGY, as in ann=ann.py:choose.",
                text=quoted(text, 80),
            )
        )
    if len(name) > MOST_NAME_CHARS:
        raise BadStrategy(
            Words(
                "The name {name} has over {most} characters. Shorten it.",
                name=quoted(name),
                most=MOST_NAME_CHARS,
            )
        )
    return name, strategy.strip()

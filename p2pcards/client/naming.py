"""What cards, counts and places are called."""

from collections.abc import Callable, Iterable, Sequence

from p2pcards.base.words import Joined, Text, Words
from p2pcards.games.cards import rank_sign as rank_sign

RANKS = "23456789TJQKA"
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
LOSER_SIGN = "☹"
_SUITS = "".join(SUIT_SIGNS)

Spelling = Callable[[Iterable[str]], Words]
"""How cards such as "TH" are written for the player."""

_ROYALS = {"J": Words("jack"), "Q": Words("queen"), "K": Words("king"), "A": Words("ace")}


def card_sign(card: str) -> str:
    return rank_sign(card[0]) + SUIT_SIGNS[card[1]]


def in_signs(cards: Iterable[str]) -> Words:
    return Joined(" ", map(card_sign, cards))


def in_letters(cards: Iterable[str]) -> Words:
    return Joined(" ", (rank_sign(card[0]) + card[1] for card in cards))


def in_full(cards: Iterable[str]) -> Words:
    """Spell cards out for a screen reader, which may pass over a suit's sign."""
    return listed(map(_card_in_full, cards))


def _card_in_full(card: str) -> Words:
    rank = _ROYALS.get(card[0], rank_sign(card[0]))
    names = {
        "S": Words("{rank} of spades", rank=rank),
        "H": Words("{rank} of hearts", rank=rank),
        "D": Words("{rank} of diamonds", rank=rank),
        "C": Words("{rank} of clubs", rank=rank),
    }
    return names[card[1]]


def by_rank(card: str) -> tuple[int, int]:
    return RANKS.index(card[0]), _SUITS.index(card[1])


def listed(parts: Iterable[Text]) -> Words:
    return Joined(Words(", "), parts)


def listed_with_and(parts: Sequence[Text]) -> Text:
    *rest, last = parts
    return Words("{these} and {that}", these=listed(rest), that=last) if rest else last


def sentences(*parts: Words | None) -> Words:
    first, *rest = filter(None, parts)
    return Words("{first} {rest}", first=first, rest=sentences(*rest)) if rest else first


def marked_as_loser(name: Text) -> Words:
    return Joined(" ", [LOSER_SIGN, name])


def cards_counted(count: int) -> Words:
    return Words("1 card") if count == 1 else Words("{count} cards", count=count)


def place_named(place: int) -> Words:
    match 0 if 11 <= place % 100 <= 13 else place % 10:
        case 1:
            return Words("{place}st", place=place)
        case 2:
            return Words("{place}nd", place=place)
        case 3:
            return Words("{place}rd", place=place)
    return Words("{place}th", place=place)

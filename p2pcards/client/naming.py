"""What cards, counts and places are called."""

from collections.abc import Iterable

from p2pcards.base.words import Words
from p2pcards.client.language import printable, say

RANKS = "23456789TJQKA"
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_ROYALS = {"J": Words("jack"), "Q": Words("queen"), "K": Words("king"), "A": Words("ace")}


def rank_sign(rank: str) -> str:
    return "10" if rank == "T" else rank


def card_sign(card: str) -> str:
    return rank_sign(card[0]) + SUIT_SIGNS[card[1]]


def card_letters(card: str) -> str:
    return rank_sign(card[0]) + card[1]


def card_spoken(card: str) -> str:
    rank = _ROYALS.get(card[0], rank_sign(card[0]))
    names = {
        "S": Words("{rank} of spades", rank=rank),
        "H": Words("{rank} of hearts", rank=rank),
        "D": Words("{rank} of diamonds", rank=rank),
        "C": Words("{rank} of clubs", rank=rank),
    }
    return say(names[card[1]])


def by_rank(card: str) -> tuple[int, int]:
    return RANKS.index(card[0]), list(SUIT_SIGNS).index(card[1])


def said(text: Words | str) -> str:
    return printable(text) if isinstance(text, str) else say(text)


def listed(parts: Iterable[Words | str]) -> str:
    return say(Words(", ")).join(map(said, parts))


def sentences(*parts: Words | None) -> Words:
    first, *rest = filter(None, parts)
    return Words("{first} {rest}", first=first, rest=sentences(*rest)) if rest else first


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

"""Cards are small integers: four times the rank, plus the suit."""

from collections.abc import Iterable, Sequence
from typing import Any

from p2pcards.base.words import Problem, Words, quoted

RANKS = "23456789TJQKA"
SUITS = "SHDC"
TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(13)
DECK_SIZE = 52
ALL_SUITS = 0b1111

_TEXTS = tuple(rank + suit for rank in RANKS for suit in SUITS)
_CARDS = {text: card for card, text in enumerate(_TEXTS)}
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, " \ufe0e\ufe0f")


class BadDeck(Problem):
    """Something is no card, or a deck is not whole."""


def rank_sign(rank: str) -> str:
    """Write a rank as a card shows it."""
    return "10" if rank == "T" else rank


def card_text(card: int) -> str:
    return _TEXTS[card]


def card_texts(cards: Iterable[int]) -> list[str]:
    return [*map(_TEXTS.__getitem__, cards)]


def parse_card(text: object) -> int:
    """Read `TH`, and also `th`, `10H` and `10♥`."""
    if isinstance(text, str):
        card = _CARDS.get(text)
        if card is None:
            card = _CARDS.get(text.upper().translate(_SYMBOLS).replace("10", "T"))
        if card is not None:
            return card
    raise BadDeck(
        Words(
            "{text} is not a card. Write a rank (2-9, T, J, Q, K, A) and a suit (S, H, D, C).",
            text=quoted(text),
        )
    )


def parse_cards(texts: Sequence[Any]) -> list[int]:
    try:
        return [*map(_CARDS.__getitem__, texts)]
    except (KeyError, TypeError):
        return [*map(parse_card, texts)]


def suits_of(cards: Iterable[int]) -> int:
    """Set one bit for each suit among the cards."""
    suits = 0
    for card in cards:
        suits |= 1 << (card & 3)
    return suits


def fresh_deck(decks: int) -> list[int]:
    return list(range(DECK_SIZE)) * decks


def cards_besides(cards: Iterable[int], decks: int) -> list[int]:
    """List what is left of the decks without these cards."""
    left = [decks] * DECK_SIZE
    for card in cards:
        left[card] -= 1
    return [card for card, count in enumerate(left) for _ in range(count)]


def check_deck(deck: Sequence[int], decks: int) -> None:
    if len(deck) != DECK_SIZE * decks:
        raise BadDeck(
            Words(
                "The deck has {found} cards, but decks={decks} needs {needed}.",
                found=len(deck),
                decks=decks,
                needed=DECK_SIZE * decks,
            )
        )
    if sorted(deck) == sorted(fresh_deck(decks)):
        return
    for card in range(DECK_SIZE):
        if deck.count(card) != decks:
            raise BadDeck(
                Words(
                    "The deck has {found} of {card}, but needs exactly {needed} of each card.",
                    found=deck.count(card),
                    card=card_text(card),
                    needed=decks,
                )
            )

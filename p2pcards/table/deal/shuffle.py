"""From everyone's seeds to a deck, by a procedure that anyone can repeat in any language."""

from collections.abc import Iterator, Sequence
from itertools import count

from p2pcards.base.keys import digest
from p2pcards.games.cards import fresh_deck

SEED_BYTES = 32
_WORD_BYTES = 4
_WORDS = 1 << 8 * _WORD_BYTES


def commitment(game: bytes, key: bytes, seed: bytes) -> bytes:
    """Binds a machine to its seed for one game, and tells nothing of it."""
    return digest("seed", game, key, seed)


def shuffled(decks: int, terms_digest: bytes, seeds: Sequence[bytes]) -> list[int]:
    """Fisher and Yates's shuffle, drawing on a hash of the terms and every seed."""
    words = _words(digest("shuffle", terms_digest, *seeds))
    deck = fresh_deck(decks)
    for last in range(len(deck) - 1, 0, -1):
        pick = below(last + 1, words)
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck


def below(bound: int, words: Iterator[int]) -> int:
    """Skips the few highest words, which would favour the low remainders."""
    return next(word for word in words if word < _WORDS - _WORDS % bound) % bound


def _words(root: bytes) -> Iterator[int]:
    for number in count():
        block = digest("stream", root, number.to_bytes(4))
        for start in range(0, len(block), _WORD_BYTES):
            yield int.from_bytes(block[start : start + _WORD_BYTES])

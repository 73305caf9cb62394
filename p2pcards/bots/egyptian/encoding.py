"""Egyptian World as numbers."""

from itertools import islice

from p2pcards.bots.core.encoding import MOST, Choices, Encoding, Picks
from p2pcards.bots.egyptian.memory import EgyptianMemory
from p2pcards.games.cards import DECK_SIZE, RANKS
from p2pcards.games.egyptian.game import TAPS, Egyptian
from p2pcards.games.game import Rules

_RANKS = len(RANKS)
_WAIT, _FLIP, _TAP = range(3)
# An observation starts with a block of one number a rank for each of the top three cards.
_FIRST, _PILE, _BURIED = range(3 * _RANKS, 6 * _RANKS, _RANKS)
_OWED, _START = _BURIED + 1, _BURIED + 2
_NEXT_CARDS = 8


class EgyptianEncoding(Encoding[Egyptian]):
    raced_after = "flip"

    def __init__(self, players: int, rules: Rules, memory: bool = False) -> None:
        cards = min(DECK_SIZE * rules["decks"], MOST)
        self.actions = 3
        self.highs = [1] * _PILE + [4 * rules["decks"]] * _RANKS + [cards, 4]
        self.highs += [cards, 1, 1, 2] * players
        if rules["stay_in"]:
            self.highs += [MOST] * players
        if memory:
            self.highs += [_RANKS] * _NEXT_CARDS * players

    def observe(self, game: Egyptian, you: int, picks: Picks) -> bytearray:
        seen, pile = bytearray(_START), game.pile
        for depth, card in enumerate(pile[:-4:-1]):
            seen[depth * _RANKS + (card >> 2)] = 1
        if pile:
            seen[_FIRST + (pile[0] >> 2)] = 1
        for card in pile:
            seen[_PILE + (card >> 2)] += 1
        seen[_BURIED] = min(len(game.buried), MOST)
        seen[_OWED] = game.owed
        for step in range(game.players):
            player = (you + step) % game.players
            held, has_claim = len(game.stacks[player]), player in (game.owner, game.collector)
            seen.extend((min(held, MOST), player == game.turn, has_claim, game.barred_for(player)))
        if game.rules["stay_in"]:
            seen.extend(min(piles, MOST) for piles in game.empty_for[you:] + game.empty_for[:you])
        return seen

    def remember(self, game: Egyptian, you: int, memory: EgyptianMemory) -> bytearray:
        seen = bytearray()
        for stack in memory.stacks[you:] + memory.stacks[:you]:
            ranks = bytes(
                0 if card is None else card // 4 + 1 for card in islice(stack, _NEXT_CARDS)
            )
            seen += ranks.ljust(_NEXT_CARDS, b"\0")
        return seen

    def choices(self, game: Egyptian, you: int, picks: Picks) -> Choices:
        return {_FLIP if move.do == "flip" else _TAP: move for move in game.legal(you)}

    def reactions(self, game: Egyptian, you: int) -> Choices:
        legal = game.legal(you)
        return {_WAIT: None, _TAP: TAPS[you]} if legal and legal[-1] is TAPS[you] else {}

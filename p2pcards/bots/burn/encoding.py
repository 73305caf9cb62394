"""Burn as numbers. They tell ranks only, since suits decide nothing but whether a play burns."""

from functools import lru_cache
from typing import Protocol, TypeVar

from p2pcards.bots.burn.known import Known
from p2pcards.bots.core.encoding import MOST, Choices, Encoding, Picks
from p2pcards.games.burn.game import HELD, Burn
from p2pcards.games.burn.plays import completes_four
from p2pcards.games.burn.powers import ANYTHING
from p2pcards.games.cards import DECK_SIZE, RANKS
from p2pcards.games.game import Rules
from p2pcards.games.moves import Move

_RANKS = len(RANKS)
_NO_CARDS = bytes(_RANKS)
# The actions before these pick a card of that rank, while laying out.
PICKUP, BLIND, PLAYS = range(_RANKS, _RANKS + 3)
# An observation starts with these blocks of one number a rank.
PICKED, PILE, TOP, TRASH, CURRENT, STOCK = range(0, 6 * _RANKS, _RANKS)
SPLITTING, ARRANGING, HELD_CARDS = range(STOCK + 1, STOCK + 4)


_Place = TypeVar("_Place")


class Remembered(Protocol):
    public: list[Known]


class BurnEncoding(Encoding[Burn]):
    def __init__(self, players: int, rules: Rules, memory: bool = False) -> None:
        decks, blind, hands_each = rules["decks"], rules["blind"], 1 + rules["two_hands"]
        of_rank, cards = [4 * decks] * _RANKS, min(DECK_SIZE * decks, MOST)
        # With one deck, the rank and the count say whether a play burns.
        self.to_burning = _RANKS * 4 * decks if decks > 1 else 0
        self.actions = PLAYS + _RANKS * 4 * decks + self.to_burning
        self.highs = of_rank * 4 + [1] * _RANKS + [cards, 1, 1] + of_rank * hands_each
        self.highs += [*of_rank, cards, blind] * players * hands_each
        self._wait = self.actions
        if rules["jump_in"]:
            self.actions += 1
            self.highs.append(players - 1)
        if memory:
            self.highs += (of_rank + [HELD] * _RANKS) * players * hands_each

    def observe(self, game: Burn, you: int, picks: Picks) -> bytearray:
        seen, pile = bytearray(HELD_CARDS), game.pile
        for rank in picks:
            seen[PICKED + rank] += 1
        top = run = 0
        for card in pile:
            rank = card >> 2
            seen[PILE + rank] += 1
            top, run = rank, run + 1 if rank == top else 1
        seen[TOP + top] = run
        seen[TRASH:CURRENT] = _counts_by_rank(bytes(game.trash))
        if (current := game.powers.reset if game.rank == ANYTHING else game.rank) is not None:
            seen[CURRENT + current] = 1
        seen[STOCK] = min(len(game.stock), MOST)
        at = _own_place(game, you)
        if at in game.laying_out:
            seen[SPLITTING if at in game.unsplit else ARRANGING] = 1
        ring = _round_the_ring(game.hands, at, game.direction)
        for hand in ring[:: game.players]:
            seen += bytes(map(len, hand.held.of_rank))
        for hand in ring:
            # Seats lay out at once, so none may answer what another has laid.
            shows_none = not hand.up.size or (game.laying_out and hand.player != you)
            seen += _NO_CARDS if shows_none else bytes(map(len, hand.up.of_rank))
            seen.append(min(hand.held.size, MOST))
            seen.append(len(hand.blind))
        if game.rules["jump_in"]:
            seen.append(0 if game.turn is None else ring.index(game.hands[game.due]))
        return seen

    def remember(self, game: Burn, you: int, memory: Remembered) -> bytearray:
        seen = bytearray()
        for known in _round_the_ring(memory.public, _own_place(game, you), game.direction):
            seen += _counts_by_rank(bytes(known.seen))
            seen += _ruled_out(*known.unseen[:HELD])
        return seen

    def choices(self, game: Burn, you: int, picks: Picks) -> Choices:
        if game.laying_out:
            return _picks_to_lay_out(game, you, picks)
        return {self.action_of(game, move): move for move in game.legal(you)}

    def action_of(self, game: Burn, move: Move) -> int:
        """Return the action that makes a move, once all have laid out."""
        if move.do != "play":
            return PICKUP if move.do == "pickup" else BLIND
        action = PLAYS + _RANKS * (len(move.cards) - 1) + move.rank
        return action + self.to_burning if self.to_burning and burns_as_four(game, move) else action

    def reactions(self, game: Burn, you: int) -> Choices:
        jumps = self.choices(game, you, ()) if game.contested() and you != game.turn else {}
        return jumps and jumps | {self._wait: None}


def _own_place(game: Burn, you: int) -> int:
    """Return the place in the ring of the hand that a seat is moving, or else of its right."""
    if game.laying_out and (laying := game.next_to_lay_out(you)) is not None:
        return laying
    return game.due if you == game.turn else you


def _round_the_ring(places: list[_Place], at: int, direction: int) -> list[_Place]:
    return places[at:] + places[:at] if direction > 0 else places[at::-1] + places[:at:-1]


@lru_cache(maxsize=4096)
def _counts_by_rank(cards: bytes) -> bytes:
    counts = bytearray(_RANKS)
    for card in cards:
        counts[card >> 2] += 1
    return bytes(counts)


@lru_cache(maxsize=1024)
def _ruled_out(*unseen: int) -> bytes:
    """Count, for each rank, the cards that cannot have it."""
    return bytes(sum(~ranks >> rank & 1 for ranks in unseen) for rank in range(_RANKS))


def burns_as_four(game: Burn, move: Move) -> bool:
    return completes_four(game.pile, move) if game.rules["burn_across_plays"] else move.all_suits


def _picks_to_lay_out(game: Burn, you: int, picks: Picks) -> Choices:
    """Offer one card at a time, since there can be tens of thousands of ways to split."""
    at = game.next_to_lay_out(you)
    assert at is not None
    is_split = at in game.unsplit
    if is_split:
        cards = [*game.unsplit[at], *game.unsplit[at + game.players]]
    else:
        cards = game.hands[at].held.sorted()
    free: list[int | None] = [card >> 2 for card in cards]
    taken = []
    for rank in picks:
        taken.append(free.index(rank))
        free[taken[-1]] = None
    places = {rank: place for place, rank in enumerate(free) if rank is not None}
    if len(picks) + 1 < (len(cards) // 2 if is_split else game.rules["blind"]):
        return {rank: (*picks, rank) for rank in places}
    if is_split:
        return {rank: Move(you, "split", right=(*taken, last)) for rank, last in places.items()}
    up = [cards[place] for place in taken]
    return {rank: Move(you, "arrange", (*up, cards[last])) for rank, last in places.items()}

"""Burn as numbers. They tell ranks only, since suits decide nothing but whether a play burns."""

from functools import lru_cache

from p2pcards.games.burn.game import Burn
from p2pcards.games.burn.plays import completes_four
from p2pcards.games.burn.powers import ANYTHING
from p2pcards.games.cards import DECK_SIZE, RANKS
from p2pcards.games.game import Rules
from p2pcards.games.moves import Move
from p2pcards.rl.encoding import MOST, Choices, Encoding, Picks

_RANKS = len(RANKS)
_NO_CARDS = bytes(_RANKS)
# The actions before these pick a card of that rank, while laying out.
_PICKUP, _BLIND, _PLAYS = range(_RANKS, _RANKS + 3)
# An observation starts with these blocks of one number a rank.
_PICKED, _PILE, _TOP, _TRASH, _CURRENT, _STOCK = range(0, 6 * _RANKS, _RANKS)
_SPLITTING, _ARRANGING, _START = range(_STOCK + 1, _STOCK + 4)


class BurnEncoding(Encoding[Burn]):
    def __init__(self, players: int, rules: Rules) -> None:
        decks, blind, hands_each = rules["decks"], rules["blind"], 1 + rules["two_hands"]
        of_rank, cards = [4 * decks] * _RANKS, min(DECK_SIZE * decks, MOST)
        # With one deck, the rank and the count say whether a play burns.
        self._to_burning = _RANKS * 4 * decks if decks > 1 else 0
        self.actions = _PLAYS + _RANKS * 4 * decks + self._to_burning
        self.highs = of_rank * 4 + [1] * _RANKS + [cards, 1, 1] + of_rank * hands_each
        self.highs += [*of_rank, cards, blind] * players * hands_each
        self._wait = self.actions
        if rules["jump_in"]:
            self.actions += 1
            self.highs.append(players - 1)

    def observe(self, game: Burn, you: int, picks: Picks) -> bytearray:
        seen, pile = bytearray(_START), game.pile
        for rank in picks:
            seen[_PICKED + rank] += 1
        top = run = 0
        for card in pile:
            rank = card >> 2
            seen[_PILE + rank] += 1
            top, run = rank, run + 1 if rank == top else 1
        seen[_TOP + top] = run
        seen[_TRASH:_CURRENT] = _counts_by_rank(bytes(game.trash))
        if (current := game.powers.reset if game.rank == ANYTHING else game.rank) is not None:
            seen[_CURRENT + current] = 1
        seen[_STOCK] = min(len(game.stock), MOST)
        at = game.due if you == game.turn else you
        if game.laying_out and (laying := game.next_to_lay_out(you)) is not None:
            at = laying
            seen[_SPLITTING if at in game.unsplit else _ARRANGING] = 1
        ring = game.hands[at:] + game.hands[:at]
        if game.direction < 0:
            ring[1:] = ring[:0:-1]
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

    def choices(self, game: Burn, you: int, picks: Picks) -> Choices:
        if game.laying_out:
            return _picks_to_lay_out(game, you, picks)
        choices: Choices = {}
        for move in game.legal(you):
            if move.do == "play":
                action = _PLAYS + _RANKS * (len(move.cards) - 1) + move.rank
                if self._to_burning and _burns_as_four(game, move):
                    action += self._to_burning
            else:
                action = _PICKUP if move.do == "pickup" else _BLIND
            choices[action] = move
        return choices

    def reactions(self, game: Burn, you: int) -> Choices:
        jumps = self.choices(game, you, ()) if game.contested() and you != game.turn else {}
        return jumps and jumps | {self._wait: None}


@lru_cache(maxsize=1024)
def _counts_by_rank(cards: bytes) -> bytes:
    ranks = [card >> 2 for card in cards]
    return bytes(map(ranks.count, range(_RANKS)))


def _burns_as_four(game: Burn, move: Move) -> bool:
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

"""What the seat that is due sees and may do, as `BurnEncoding` gives it."""

from p2pcards.bots.burn.encoding import (
    ARRANGING,
    BLIND,
    CURRENT,
    HELD_CARDS,
    PICKED,
    PICKUP,
    PILE,
    PLAYS,
    STOCK,
    TOP,
    TRASH,
)
from p2pcards.bots.core.encoding import MOST
from p2pcards.games.burn.game import HELD
from p2pcards.games.burn.powers import ALL_RANKS, ANYTHING
from p2pcards.games.cards import ALL_SUITS, DECK_SIZE
from p2pcards.rl.burn.batch.cards import is_listed, scarcest_suit, suit_count
from p2pcards.rl.burn.batch.moves import missing_suits, next_place
from p2pcards.rl.burn.batch.state import NO_POWER, RANK_COUNT, Array, Record, compiled


@compiled
def observe_games(
    rules: Record, games: Array, hands: Array, memory: bool, observations: Array, masks: Array
) -> None:
    """Fill in `observations` and `masks`, which are all zeros."""
    for row in range(len(games)):
        game, ring, seen = games[row], hands[row], observations[row]
        end = _observe(rules, game, ring, seen)
        if memory:
            _remember(game, ring, seen[end:])
        _allow(rules, game, ring[game.due], masks[row])


@compiled
def _observe(rules: Record, game: Record, ring: Array, seen: Array) -> int:
    """Write what the seat sees now, and return how many numbers that took."""
    held = ring[game.due].held
    for rank in range(RANK_COUNT):
        seen[PICKED + rank] = game.picks[rank]
        seen[PILE + rank] = game.pile.of_rank[rank]
        seen[TRASH + rank] = game.trash[rank]
        seen[HELD_CARDS + rank] = held.of_rank[rank]
    seen[TOP + game.run_rank] = game.run_length
    current = rules.reset if game.rank == ANYTHING else game.rank
    if current != NO_POWER:
        seen[CURRENT + current] = 1
    seen[STOCK] = min(rules.decks * DECK_SIZE - game.drawn, MOST)
    seen[ARRANGING] = game.laying_out
    at, start = game.due, HELD_CARDS + RANK_COUNT
    for _ in range(len(ring)):
        hand = ring[at]
        if not game.laying_out:
            for rank in range(RANK_COUNT):
                seen[start + rank] = hand.up.of_rank[rank]
        seen[start + RANK_COUNT] = min(hand.held.total, MOST)
        seen[start + RANK_COUNT + 1] = hand.blind
        at, start = next_place(at, game.direction, len(ring)), start + RANK_COUNT + 2
    return start


@compiled
def _remember(game: Record, ring: Array, seen: Array) -> None:
    at = game.due
    for start in range(0, len(seen), 2 * RANK_COUNT):
        hand = ring[at]
        for rank in range(RANK_COUNT):
            seen[start + rank] = hand.seen.of_rank[rank]
        for card in range(min(hand.held.total - hand.seen.total, HELD)):
            possible = hand.unseen[card]
            if possible != ALL_RANKS:
                for rank in range(RANK_COUNT):
                    seen[start + RANK_COUNT + rank] += ~possible >> rank & 1
        at = next_place(at, game.direction, len(ring))


@compiled
def _allow(rules: Record, game: Record, hand: Record, mask: Array) -> None:
    if game.laying_out:
        for rank in range(RANK_COUNT):
            mask[rank] = hand.held.of_rank[rank] > game.picks[rank]
        return
    cards = hand.held if hand.held.total else hand.up
    if not cards.total:
        mask[BLIND] = 1
        return
    if rules.to_burning:
        can_play = False
        for rank in range(RANK_COUNT):
            can_play |= _allow_plays_by_suits(rules, game, cards, rank, mask)
    else:
        can_play = _allow_plays_by_count(rules, game, cards, mask)
    mask[PICKUP] = not can_play or (rules.voluntary_pickup != 0 and game.pile.total > 0)


@compiled
def _allow_plays_by_count(rules: Record, game: Record, cards: Record, mask: Array) -> bool:
    """Allow the plays from one deck, and tell whether there are any. No card decides a branch."""
    fits, fours_fit, found = rules.fits[game.rank], rules.specials_in_order == 0, 0
    for rank in range(RANK_COUNT):
        count = cards.of_rank[rank]
        fitting = count * (fits >> rank & 1)
        four = (count == 4) & ((fitting > 0) | fours_fit)
        for played in range(3):
            mask[PLAYS + RANK_COUNT * played + rank] = fitting > played
        mask[PLAYS + RANK_COUNT * 3 + rank] = four
        found |= fitting | four
    return found != 0


@compiled
def _allow_plays_by_suits(
    rules: Record, game: Record, cards: Record, rank: int, mask: Array
) -> bool:
    """Allow the plays of one rank from several decks, and tell whether there are any."""
    fits, count = rules.fits[game.rank] >> rank & 1, int(cards.of_rank[rank])
    if not count or (not fits and (count < 4 or rules.specials_in_order)):
        return False
    first = PLAYS + rank - RANK_COUNT
    missing = missing_suits(rules, game, rank) if fits else ALL_SUITS
    scarcest = int(cards.of_card[4 * rank + scarcest_suit(cards, rank, missing)])
    if fits:
        for played in range(1, count - scarcest + 1):
            mask[first + RANK_COUNT * played] = is_listed(cards, rank, played, count - scarcest)
    if scarcest:
        first += rules.to_burning
        for played in range(suit_count(missing), count + 1):
            mask[first + RANK_COUNT * played] = is_listed(cards, rank, played, count)
    return bool(fits or scarcest)

"""Burn by search: guess the hidden cards, play each candidate out, and keep the one that wins."""

from collections import Counter
from functools import lru_cache
from math import copysign, exp, sqrt

from p2pcards.bots.burn.simple import LONG_GAME, SIMPLE_PRICES, Prices, best_cards_up, worths
from p2pcards.bots.core.turn import Turn
from p2pcards.games.burn.game import PICKUPS, Burn
from p2pcards.games.burn.hand import Cards
from p2pcards.games.burn.plays import blinds
from p2pcards.games.burn.powers import Powers, ranks_in
from p2pcards.games.cards import JACK, RANKS
from p2pcards.games.moves import Move, move_of_cards

# Work is counted in moves played out, never in time, so that a seed repeats its game.
_EARLY_WORK = 4000
_LATE_WORK = 12_000
_LATE_STOCK = 8
_HOPELESS_STOCK = 40  # with more to draw, luck drowns what a few playouts could tell
_CARDS_GUESSED_A_MOVE = 3
_MOST_GUESSES = 200
_FEWEST_GUESSES = 8
_LONGEST_PLAYOUT = 200
_HEAD_START = 0.7  # for the move of habit

# Two players who search can hand one ace to and fro for ever. A random move ends that.
_CIRCLE_MOVES, _CIRCLE_REPEATS = 40, 4
_RANDOM_SHARE_IN_A_CIRCLE = 0.3

_EARLY_PRICES = Prices(reset=10.5, burn=11.5, repeat=13, reverse=13.5, under=14, skip=15)
_LATE_PRICES = Prices(reset=10.5, reverse=12.5, under=13, burn=14, skip=15, repeat=16)
_FACE_UP_PRICES = Prices(reset=13, reverse=13.5, repeat=14, under=15, skip=16, burn=17)
_EARLY, _LATE, _SIMPLE = range(3)
_PRICES = (_EARLY_PRICES, _LATE_PRICES, SIMPLE_PRICES)


def best_arrangement(turn: Turn) -> Move:
    return best_cards_up(turn, _FACE_UP_PRICES)


def best_play(turn: Turn) -> Move:
    if _goes_in_circles(turn) and turn.rng.random() < _RANDOM_SHARE_IN_A_CIRCLE:
        return turn.rng.choice(turn.moves)
    game = _guess(turn)
    habit = _shrewd_move(game, turn.you)
    if len(game.stock) > _HOPELESS_STOCK:
        return habit
    budget = _LATE_WORK if len(game.stock) <= _LATE_STOCK else _EARLY_WORK
    scores = {habit: _HEAD_START} | {move: 0.0 for move in _candidates(turn) if move != habit}
    work = guesses = 0
    while len(scores) > 1 and work < budget and guesses < _MOST_GUESSES:
        game = _guess(turn)  # one guess for all candidates, so that they share its luck
        guesses += 1
        work += game.rules["decks"] * 52 // _CARDS_GUESSED_A_MOVE
        for move in scores:
            score, moves = _play_out(game.copy(), move, turn.you)
            scores[move] += score
            work += moves
        if guesses >= _FEWEST_GUESSES:
            # Drop those far behind, and be stricter as the budget runs out.
            margin = (1.5 + 0.9 * sqrt(guesses)) * max(0.0, 1.2 - work / budget)
            bar = max(scores.values()) - margin
            scores = {move: score for move, score in scores.items() if score >= bar}
    return max(scores, key=scores.__getitem__) if guesses >= _FEWEST_GUESSES else habit


def _goes_in_circles(turn: Turn) -> bool:
    """Say whether the game is very long, or some hand keeps playing the very same cards."""
    recent = (last for last in turn.history[-_CIRCLE_MOVES:] if last.get("do") == "play")
    plays = Counter((last["hand"], *last["cards"]) for last in recent)
    return turn.seq > LONG_GAME or max(plays.values(), default=0) >= _CIRCLE_REPEATS


def _guess(turn: Turn) -> Burn:
    game = turn.guess()
    assert isinstance(game, Burn)
    return game


def _candidates(turn: Turn) -> list[Move]:
    """List the fewest and the most cards of each rank, and taking the pile if that is allowed."""
    by_rank: dict[int, list[Move]] = {}
    for move in turn.moves:
        by_rank.setdefault(move.rank, []).append(move)
    return [move for moves in by_rank.values() for move in (moves[0], moves[-1])]


def _play_out(game: Burn, first: Move, you: int) -> tuple[float, int]:
    """Play on until somebody goes out. Returns a score from 0 to 1, and the moves it took."""
    places = game.places
    places_before = places.copy()
    game.apply(first)
    moves = 3  # the copy costs about two
    while places == places_before and moves < _LONGEST_PLAYOUT:
        game.apply(_shrewd_move(game, you))
        moves += 1
    rivals = (p for p, place in enumerate(places_before) if place is None and p != you)
    lead = min(map(game.cards_owned, rivals)) - game.cards_owned(you)
    # A narrow result counts for less than a clear one, which takes some luck out of the score.
    clearness = 1 - 0.7 * exp((1 - abs(lead)) / 4)
    return (1 + copysign(clearness, lead)) / 2, moves


def _shrewd_move(game: Burn, you: int) -> Move:
    """Choose by habit for whoever is due. The others are taken to play as `simple` does."""
    hand, powers = game.hands[game.due], game.powers
    cards, player = hand.in_use(), hand.player
    fitting = game.playable(cards)
    if not fitting:
        return PICKUPS[player] if cards.size else blinds(player, len(hand.blind))[0]
    if player != you or game.stock:
        rank = _least_worth(fitting, powers, _EARLY if player == you else _SIMPLE)
        alone = powers.wild >> rank & 1
    elif (
        game.rank == powers.skip
        and game.rules["three_repeats_skip"]
        and powers.repeat in ranks_in(fitting)
    ):
        rank, alone = powers.repeat, False  # it skips again
    else:
        # With nothing left to draw, it is a race: shed whole ranks, and make others pick up.
        rank = _least_worth(_traps(game, cards, fitting) or fitting, powers, _LATE)
        alone = rank == powers.skip
    group = cards.of_rank[rank]
    return move_of_cards(player, "play", group[:1] if alone else group)


@lru_cache(maxsize=16_384)
def _least_worth(ranks: int, powers: Powers, stage: int) -> int:
    return min(ranks_in(ranks), key=worths(powers, _PRICES[stage]).__getitem__)


def _traps(game: Burn, cards: Cards, fitting: int) -> int:
    """Return those of the fitting ranks that the next hand could not follow."""
    victim = game.hands[game.next_hand()]
    if not game.pile or victim.player == game.turn:
        return 0
    fitting &= ~cards.fours
    answers = victim.held.ranks or victim.up.ranks
    if not answers:  # a face-down card is least likely to beat the highest
        return 1 << fitting.bit_length() >> 1 if fitting >> JACK else 0
    return fitting & _unanswerable(answers, game.rank, game.powers)


@lru_cache(maxsize=4096)
def _unanswerable(answers: int, current: int, powers: Powers) -> int:
    """Return the ranks that leave the pile to the next hand, which holds no answer to them."""
    leaves = (powers.rank_after(rank, current) for rank in range(len(RANKS)))
    return sum(
        1 << rank
        for rank, left in enumerate(leaves)
        if rank not in (powers.burn, powers.reverse)
        and left != powers.skip
        and not answers & powers.fits[left]
    )

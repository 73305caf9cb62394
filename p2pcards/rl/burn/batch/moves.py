"""Dealing a game, and taking an action that its mask allows."""

from p2pcards.bots.burn.encoding import BLIND, PICKUP, PLAYS
from p2pcards.games.burn.game import HELD
from p2pcards.games.burn.powers import ALL_RANKS, ANYTHING
from p2pcards.games.cards import ALL_SUITS
from p2pcards.rl.burn.batch.cards import (
    add,
    add_all,
    any_suits,
    chosen_suits,
    clear,
    count_of_suit,
    first_of_rank,
    lowest_rank,
    ranks_of,
)
from p2pcards.rl.burn.batch.state import RANK_COUNT, Array, Record, compiled


@compiled
def deal_games(rules: Record, games: Array, hands: Array, decks: Array, rows: Array) -> None:
    """Deal these rows of `decks`, top card first, to games and hands that are all zeros."""
    players = hands.shape[1]
    for row in rows:
        game, blind_end = games[row], players * rules.blind
        game.drawn = 2 * blind_end + players * HELD
        game.laying_out, game.direction, game.rank = True, 1, ANYTHING
        for at in range(players):
            hand = hands[row, at]
            hand.blind = rules.blind
            for number in range(rules.blind):
                hand.face_down[number] = decks[row, number * players + at]
            for place in range(blind_end + at, game.drawn, players):
                add(hand.held, decks[row, place], 1)
            for number in range(HELD):
                hand.unseen[number] = ALL_RANKS


@compiled
def first_masked(masks: Array, actions: Array) -> int:
    """Return the first row whose action is not allowed, or else the number of rows."""
    for row, action in enumerate(actions):
        if not (0 <= action < masks.shape[1] and masks[row, action]):
            return row
    return len(actions)


@compiled
def step_games(
    rules: Record,
    games: Array,
    hands: Array,
    decks: Array,
    actions: Array,
    rewards: Array,
    done: Array,
) -> None:
    for row in range(len(games)):
        game, ring, action = games[row], hands[row], actions[row]
        hand = ring[game.due]
        game.moves += action >= PICKUP
        if action >= PLAYS:
            _play(rules, game, ring, decks[row], action - PLAYS)
        elif action == BLIND:
            _turn_blind(rules, game, ring)
        elif action == PICKUP:
            _pick_up(rules, game, hand)
            game.due = _after(game, ring, game.due)
        else:
            _pick_to_lay_out(rules, game, ring, action)
        if game.finished == len(ring) - 1 or game.moves >= rules.max_moves:
            done[row] = True
            _reward(ring, rewards[row])


@compiled
def _pick_to_lay_out(rules: Record, game: Record, ring: Array, rank: int) -> None:
    game.picked += 1
    if game.picked < rules.blind:
        game.picks[rank] += 1
        return
    hand = ring[game.due]
    last = 4 * rank + 3
    while not hand.held.of_card[last]:
        last -= 1
    _lay_face_up(hand, last)
    for picked in range(RANK_COUNT):
        for _ in range(game.picks[picked]):
            _lay_face_up(hand, first_of_rank(hand.held, picked))
        game.picks[picked] = 0
    game.picked = 0
    game.moves += 1
    game.due += 1
    if game.due == len(ring):
        game.laying_out = False
        game.due = _holder_of_lowest(rules, ring) if rules.lowest_starts else 0


@compiled
def _lay_face_up(hand: Record, card: int) -> None:
    add(hand.held, card, -1)
    add(hand.up, card, 1)


@compiled
def _holder_of_lowest(rules: Record, ring: Array) -> int:
    holder, lowest = 0, RANK_COUNT
    for at in range(len(ring)):
        rank = lowest_rank(ranks_of(ring[at].held) & ~rules.specials)
        if rank < lowest:
            holder, lowest = at, rank
    return holder


@compiled
def missing_suits(rules: Record, game: Record, rank: int) -> int:
    """Return the suits that a play of this rank needs, to burn as four of a kind."""
    is_run = rules.burn_across_plays and rank == game.run_rank
    missing: int = ALL_SUITS & ~game.run_suits if is_run else ALL_SUITS
    return missing


@compiled
def _play(rules: Record, game: Record, ring: Array, deck: Array, play: int) -> None:
    hand = ring[game.due]
    is_held = hand.held.total > 0
    cards = hand.held if is_held else hand.up
    burns = 0 < rules.to_burning <= play
    play -= burns * rules.to_burning
    rank, count = play % RANK_COUNT, play // RANK_COUNT + 1
    if rules.to_burning:
        fits = rules.fits[game.rank] >> rank & 1
        missing = missing_suits(rules, game, rank) if fits else ALL_SUITS
        chosen = chosen_suits(cards, rank, count, missing, burns)
    else:
        chosen = any_suits(cards, rank, count)
    suits = 0
    for suit in range(4):
        for _ in range(count_of_suit(chosen, suit)):
            suits |= 1 << suit
            if is_held:
                _forget(hand, 4 * rank + suit)
            add(cards, 4 * rank + suit, -1)
            add(game.pile, 4 * rank + suit, 1)
    while hand.held.total < HELD and game.drawn < len(deck):
        hand.unseen[hand.held.total - hand.seen.total] = ALL_RANKS
        add(hand.held, deck[game.drawn], 1)
        game.drawn += 1
    _take_effect(rules, game, ring, rank, count, suits)


@compiled
def _forget(hand: Record, card: int) -> None:
    """Strike a held card that is about to be played from what the table knows of the hand."""
    if hand.seen.of_card[card]:
        add(hand.seen, card, -1)
        return
    unseen, at = hand.held.total - hand.seen.total, 0
    while at < unseen - 1 and not hand.unseen[at] >> (card >> 2) & 1:
        at += 1
    for later in range(at + 1, unseen):
        hand.unseen[later - 1] = hand.unseen[later]


@compiled
def _turn_blind(rules: Record, game: Record, ring: Array) -> None:
    hand = ring[game.due]
    hand.blind -= 1
    card = int(hand.face_down[hand.blind])
    add(game.pile, card, 1)
    if rules.fits[game.rank] >> (card >> 2) & 1:
        _take_effect(rules, game, ring, card >> 2, 1, 1 << (card & 3))
    else:
        _take_pile(game, hand)
        game.due = _after(game, ring, game.due)


@compiled
def _pick_up(rules: Record, game: Record, hand: Record) -> None:
    if not rules.voluntary_pickup:
        for at in range(HELD):
            hand.unseen[at] &= ~rules.fits[game.rank]
    if rules.pickup_takes_up_card and not hand.held.total:
        ranks = ranks_of(hand.up)
        card = first_of_rank(hand.up, lowest_rank(ranks & ~rules.specials or ranks))
        add(hand.up, card, -1)
        add(game.pile, card, 1)
    _take_pile(game, hand)


@compiled
def _take_pile(game: Record, hand: Record) -> None:
    add_all(hand.held, game.pile)
    add_all(hand.seen, game.pile)
    _clear_pile(game)


@compiled
def _clear_pile(game: Record) -> None:
    clear(game.pile)
    game.rank, game.run_length, game.run_suits = ANYTHING, 0, 0


@compiled
def _take_effect(
    rules: Record, game: Record, ring: Array, rank: int, count: int, suits: int
) -> None:
    """Do what the cards that were just put on the pile do, and pass the turn."""
    burns = rank == rules.burn or not missing_suits(rules, game, rank) & ~suits
    if rank != game.run_rank:
        game.run_rank, game.run_length, game.run_suits = rank, 0, 0
    game.run_length += count
    game.run_suits |= suits
    hand, steps = ring[game.due], 1
    if not _size(hand):
        game.finished += 1
        hand.place = game.finished
    if burns:
        for burned in range(RANK_COUNT):
            game.trash[burned] += game.pile.of_rank[burned]
        _clear_pile(game)
        steps = 0 if rules.burn_plays_again and not hand.place else 1
    elif rank == rules.repeat:
        steps += game.rank == rules.skip and rules.three_repeats_skip != 0
    else:
        game.rank = ANYTHING if rank == rules.reset else rank
        if rank == rules.skip:
            steps += count
        elif rank == rules.reverse and count % 2:
            game.direction = -game.direction
    for _ in range(steps):
        game.due = _after(game, ring, game.due)


@compiled
def next_place(at: int, direction: int, players: int) -> int:
    at += direction
    return 0 if at == players else players - 1 if at < 0 else at


@compiled
def _after(game: Record, ring: Array, at: int) -> int:
    """Return the next place in the ring whose hand is unfinished."""
    at = next_place(at, game.direction, len(ring))
    while ring[at].place:
        at = next_place(at, game.direction, len(ring))
    return at


@compiled
def _size(hand: Record) -> int:
    size: int = hand.held.total + hand.up.total + hand.blind
    return size


@compiled
def _reward(ring: Array, rewards: Array) -> None:
    """Place those still in by their cards, behind those who went out."""
    for at in range(len(ring)):
        lead, own = 0, ring[at].place or len(ring) + _size(ring[at])
        for other in ring:
            theirs = other.place or len(ring) + _size(other)
            lead += (own < theirs) - (own > theirs)
        rewards[at] = lead / (len(ring) - 1)

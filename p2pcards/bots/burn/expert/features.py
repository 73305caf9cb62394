"""The position that an action would leave, as the network's inputs.

The inputs come from an observation with memory, and so hold nothing that the seat has not seen.
They mean the same at every table. A card is described by its slot: its power, and its order
counted down from the highest rank that must fit. Only the rival who will face the pile is
described in full.

Arrays here have a column for each observation or action, since numpy is quickest along a row.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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
from p2pcards.games.burn.powers import (
    ALL_RANKS,
    ANYTHING,
    POWER_NAMES,
    Powers,
    powers_under,
    ranks_in,
)
from p2pcards.games.cards import RANKS
from p2pcards.games.game import Rules

Array = NDArray[Any]

INPUTS = 330
_RANKS = len(RANKS)
_EACH_RANK = np.arange(_RANKS)[:, None]
_ORDERED_SLOTS = 11
_SWITCHES = (
    "three_repeats_skip",
    "burn_plays_again",
    "burn_across_plays",
    "voluntary_pickup",
    "specials_in_order",
    "pickup_takes_up_card",
)
_TINY = np.float32(1e-6)


class _Seen(NamedTuple):
    """An observation's parts. Those of the ring have a hand in each row, the mover's first."""

    held: Array
    up: Array
    pile: Array
    unseen: Array
    run: Array
    current: Array
    stock: Array
    laying_out: Array
    ring_up: Array
    ring_held: Array
    ring_blind: Array
    ring_size: Array
    ring_known: Array
    ring_ruled_out: Array


class _After(NamedTuple):
    """What an action leaves, before any card is drawn or turned."""

    held: Array
    up: Array
    pile: Array
    run: Array
    current: Array
    steps: Array
    """How many hands on the turn passes."""
    direction: Array


class Positions(NamedTuple):
    inputs: NDArray[np.float32]
    is_out: NDArray[np.bool_]
    """Whether the action plays the hand's last card."""
    rivals: Array
    """How many other hands are still in."""


class Features:
    """Describes positions at tables of one size and one set of rules."""

    def __init__(self, players: int, rules: Rules) -> None:
        self._rules, self._powers = rules, powers_under(rules)
        self._hands = players * (1 + rules["two_hands"])
        self._slots = _slots(self._powers)
        self._fits = _columns(*self._powers.fits)
        self._wild = _columns(self._powers.wild)[:, 0]
        plain = ALL_RANKS & ~self._powers.specials
        self._taken_first = [*ranks_in(plain), *ranks_in(self._powers.specials)]
        table = [rules[key] for key in _SWITCHES]
        table += [getattr(self._powers, power) is not None for power in POWER_NAMES]
        self._table = np.array([*table, rules["decks"] > 1], np.float32)[:, None]

    def after(self, observations: Array, rows: Array, actions: Array) -> Positions:
        """Describe what each action leaves of the position in its row of the observations."""
        seen = self._read(observations)
        after = self._act(seen, rows, actions)
        unseen, stock = seen.unseen.take(rows, axis=1), seen.stock[rows]
        share = unseen / (unseen.sum(axis=0) + _TINY)
        fits = self._fits.take(after.current, axis=1)
        held, up, blind = after.held.sum(axis=0), after.up.sum(axis=0), seen.ring_blind[0, rows]
        size, pile = held + up + blind, after.pile.sum(axis=0)

        is_in = seen.ring_size > 0
        hands_in = is_in.sum(axis=0)[rows]
        order = np.argsort(~is_in, axis=0, kind="stable")
        turns_on = after.steps * after.direction % hands_in
        again = turns_on == 0
        facing = order[np.where(again, after.direction % hands_in, turns_on), rows]
        behind = order[-after.direction % hands_in, rows]
        sizes = seen.ring_size[1:].take(rows, axis=1)
        leads = np.tanh((sizes - size) / 5) * (sizes > 0)

        slots = self._slots
        held_slots, up_slots = slots @ after.held, slots @ after.up
        in_use = after.held + after.up * (held == 0)
        parts = [
            held_slots >= 1,
            held_slots >= 2,
            (held_slots - 2).clip(0, 3),
            up_slots >= 1,
            up_slots >= 2,
            slots @ after.pile / 2,
            slots @ share * 6,
            slots @ (after.current == _EACH_RANK).astype(np.float32),
            after.current == ANYTHING,
            _at_least(after.run, 2, 3),
            _at_least(pile, 1, 2, 3, 5, 8, 12),
            np.sqrt(pile) / 3,
            _at_least(stock, 1, 2, 3, 4, 6, 9, 13, 18, 24, 32, 48),
            _sizes(held, up, blind),
            self._quality(after.held, after.up),
            _at_least((np.sign(in_use) * fits).sum(axis=0), 1, 2),
            (after.held * after.up).sum(axis=0) > 0,
            (share * fits).sum(axis=0),
            *self._rival(seen, rows, facing, unseen, share, fits, again, pile),
            again,
            actions == BLIND,
            actions == PICKUP,
            seen.laying_out[rows],
            seen.laying_out[rows] * (self._rules["blind"] - up),
            _at_least(hands_in, 3, 4, 5, 7),
            leads.sum(axis=0) / (hands_in - 1),
            np.tanh((seen.ring_size[facing, rows] - size) / 5),
            np.tanh((seen.ring_size[behind, rows] - size) / 5),
            2 / (1 + np.where(sizes > 0, sizes, np.inf).min(axis=0)),
            np.broadcast_to(self._table, (len(self._table), len(rows))),
        ]
        inputs = np.concatenate([part.reshape(-1, len(rows)) for part in parts], dtype=np.float32)
        return Positions(inputs, size == 0, hands_in - 1)

    def _read(self, observations: Array) -> _Seen:
        numbers, hands = np.ascontiguousarray(observations.T).astype(np.float32), self._hands
        picked, pile, top, trash, current, held = (
            numbers[start : start + _RANKS]
            for start in (PICKED, PILE, TOP, TRASH, CURRENT, HELD_CARDS)
        )
        start = HELD_CARDS + _RANKS * (1 + self._rules["two_hands"])
        ring = numbers[start : start + hands * (_RANKS + 2)].reshape(hands, _RANKS + 2, -1)
        memory = numbers[-hands * 2 * _RANKS :].reshape(hands, 2, _RANKS, -1)
        up, laying_out = ring[:, :_RANKS], numbers[ARRANGING]
        placed = pile + trash + held + up.sum(axis=0) + memory[1:, 0].sum(axis=0)
        rank = (current * _EACH_RANK).sum(axis=0).astype(np.intp)
        is_free = (current.sum(axis=0) == 0) | (rank == self._powers.reset)
        # Seats lay out at once, so whether a rival has yet done so must count for nothing.
        ring_held = np.where(laying_out > 0, np.float32(0), ring[:, _RANKS])
        return _Seen(
            held=held - picked,
            up=up[0] + picked,
            pile=pile,
            unseen=4 * self._rules["decks"] - placed,
            run=top,
            current=np.where(is_free, ANYTHING, rank),
            stock=numbers[STOCK],
            laying_out=laying_out,
            ring_up=up,
            ring_held=ring_held,
            ring_blind=ring[:, _RANKS + 1],
            ring_size=up.sum(axis=1) + ring_held + ring[:, _RANKS + 1],
            ring_known=memory[:, 0],
            ring_ruled_out=memory[:, 1],
        )

    def _act(self, seen: _Seen, rows: Array, actions: Array) -> _After:
        rules, powers = self._rules, self._powers
        held, up, pile = (cards.take(rows, axis=1) for cards in (seen.held, seen.up, seen.pile))
        current, is_held = seen.current[rows], seen.ring_held[0, rows] > 0
        is_pick, takes, is_play = actions < PICKUP, actions == PICKUP, actions >= PLAYS
        counts, rank = np.divmod(np.where(is_pick, actions, actions - PLAYS), _RANKS)
        is_four, counts = np.divmod(counts, 4 * rules["decks"])
        count = ((counts + 1) * is_play + is_pick).astype(np.float32)
        run = seen.run[rank, rows] + count
        if rules["decks"] == 1:
            is_four = (run if rules["burn_across_plays"] else count) == 4
        burns = is_play & ((is_four > 0) | (rank == powers.burn))
        stays = is_play & ~burns

        moved = (rank == _EACH_RANK) * count
        held += pile * takes - moved * (is_held | is_pick)
        if rules["pickup_takes_up_card"]:
            first = np.take(self._taken_first, (up[self._taken_first] > 0).argmax(axis=0))
            taken = (first == _EACH_RANK) & takes & ~is_held
            held += taken
            up -= taken
        up += moved * is_pick - moved * (is_play & ~is_held)
        pile = (pile + moved * is_play) * ~(takes | burns)

        repeats = stays & (rank == powers.repeat)
        steps = 1 + (counts + 1) * (stays & (rank == powers.skip))
        steps += repeats & (current == powers.skip) & rules["three_repeats_skip"]
        steps -= (burns & rules["burn_plays_again"]) | (actions == BLIND)
        reverses = stays & (rank == powers.reverse) & (counts % 2 == 0)
        frees = takes | burns | (stays & (rank == powers.reset))
        current = np.where(frees, ANYTHING, np.where(stays & ~repeats, rank, current))
        return _After(held, up, pile, run * stays, current, steps, 1 - 2 * reverses)

    def _rival(
        self,
        seen: _Seen,
        rows: Array,
        at: Array,
        unseen: Array,
        share: Array,
        fits: Array,
        again: Array,
        pile: Array,
    ) -> list[Array]:
        """Describe the hand that will face the pile, and its chance of having no answer."""
        known, ruled_out, up = (
            np.ascontiguousarray(cards[at, :, rows].T)
            for cards in (seen.ring_known, seen.ring_ruled_out, seen.ring_up)
        )
        held, blind = seen.ring_held[at, rows], seen.ring_blind[at, rows]
        narrowed, unknown = ruled_out.max(axis=0), held - known.sum(axis=0)
        narrow_share = unseen * (narrowed - ruled_out)
        narrow_share /= narrow_share.sum(axis=0) + _TINY
        expected = narrowed * narrow_share + (unknown - narrowed) * share

        up_count, shown = up.sum(axis=0), known + up * (held == 0)
        chances = unknown - narrowed + (held + up_count == 0)
        answers = (np.sign(shown) * fits).sum(axis=0)
        is_stuck = (
            (answers == 0)
            * (1 - (narrow_share * fits).sum(axis=0)).clip(0) ** narrowed
            * (1 - (share * fits).sum(axis=0)).clip(0) ** chances
            * ~again
        )
        slots = self._slots
        known_slots, up_slots = slots @ known, slots @ up
        return [
            known_slots >= 1,
            (known_slots - 1).clip(0, 3),
            slots @ expected * 2,
            up_slots >= 1,
            up_slots >= 2,
            _sizes(held, up_count, blind),
            self._quality(known + expected, up),
            _at_least(unknown, 1, 2, 3),
            _at_least(answers, 1, 2),
            (shown * fits * (1 - self._wild[:, None])).sum(axis=0) > 0,
            is_stuck,
            is_stuck * np.sqrt(pile) / 2,
        ]

    def _quality(self, held: Array, up: Array) -> Array:
        """Count a hand's ranks, which is how many plays it needs, and the cards that always fit."""
        ranks = np.minimum(held, 1).sum(axis=0)
        counts = [
            ranks / 4,
            np.sign(up).sum(axis=0) / 2,
            self._wild @ held / 3,
            self._wild @ up / 2,
        ]
        return np.concatenate([counts, _at_least(ranks, 1.5, 2.5, 3.5)])


def _sizes(held: Array, up: Array, blind: Array) -> Array:
    return np.concatenate(
        [
            _at_least(held, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17),
            _at_least(up, 1, 2, 3),
            _at_least(blind, 1, 2, 3),
            [held / 12, (up + blind) / 6],
        ]
    )


def _at_least(numbers: Array, *bars: float) -> Array:
    return numbers >= np.array(bars, np.float32)[:, None]


def _columns(*sets_of_ranks: int) -> Array:
    return np.array(np.array(sets_of_ranks) >> _EACH_RANK & 1, np.float32)


def _slots(powers: Powers) -> Array:
    """Return the matrix that turns counts by rank into counts by slot."""
    slots = np.zeros((_ORDERED_SLOTS + len(POWER_NAMES), _RANKS), np.float32)
    for order, rank in enumerate(reversed(ranks_in(ALL_RANKS & ~powers.wild))):
        slots[min(order, _ORDERED_SLOTS - 1), rank] = 1
    for slot, power in enumerate(POWER_NAMES, _ORDERED_SLOTS):
        if (holder := getattr(powers, power)) is not None:
            slots[slot, holder] = 1
    return slots

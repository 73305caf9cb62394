"""A table's rules, a game and a hand, each as a record in an array."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from p2pcards.bots.burn.encoding import BurnEncoding
from p2pcards.games.burn.game import HELD
from p2pcards.games.burn.powers import POWER_NAMES, powers_under
from p2pcards.games.cards import DECK_SIZE, RANKS
from p2pcards.games.game import Rules

Record = Any
"""One element of an array of the types below, whose fields numba reads as attributes."""
Array = NDArray[Any]

RANK_COUNT = len(RANKS)
NO_POWER = -1
_MOST_BLIND = 6
_SETTINGS = (
    "decks",
    "blind",
    "three_repeats_skip",
    "burn_plays_again",
    "burn_across_plays",
    "voluntary_pickup",
    "specials_in_order",
    "lowest_starts",
    "pickup_takes_up_card",
)

RULES = np.dtype(
    [(key, np.int64) for key in (*POWER_NAMES, *_SETTINGS, "specials", "to_burning", "max_moves")]
    + [("fits", np.int64, RANK_COUNT + 1)],
    align=True,
)
CARDS = np.dtype(
    [
        ("total", np.int32),
        ("of_rank", np.uint8, RANK_COUNT),
        ("of_card", np.uint8, DECK_SIZE),
    ],
    align=True,
)
HAND = np.dtype(
    [
        ("held", CARDS),
        ("up", CARDS),
        ("seen", CARDS),  # the held cards that everyone has seen
        ("unseen", np.int16, HELD),  # for each of the others, the ranks that it may have
        ("face_down", np.uint8, _MOST_BLIND),  # the next to be turned is last
        ("blind", np.int32),
        ("place", np.int32),  # 0 while it is in the game
    ],
    align=True,
)
GAME = np.dtype(
    [
        ("pile", CARDS),
        ("trash", np.uint8, RANK_COUNT),
        ("picks", np.uint8, RANK_COUNT),
        ("picked", np.int32),
        ("laying_out", np.bool_),
        ("due", np.int32),
        ("direction", np.int32),
        ("rank", np.int32),  # the current rank
        ("run_rank", np.int32),  # the unbroken run of one rank on top of the pile
        ("run_length", np.int32),
        ("run_suits", np.int32),
        ("drawn", np.int32),  # how many cards have left the deck
        ("finished", np.int32),
        ("moves", np.int64),
    ],
    align=True,
)

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile a function on its first call, and keep the result on disk."""
    return cast("_Function", numba.njit(cache=True, nogil=True)(function))


def rules_record(players: int, rules: Rules, max_moves: int) -> Record:
    powers, record = powers_under(rules), np.zeros(1, RULES)[0]
    for power in POWER_NAMES:
        rank = getattr(powers, power)
        record[power] = NO_POWER if rank is None else rank
    for key in _SETTINGS:
        record[key] = rules[key]
    record["specials"], record["fits"] = powers.specials, powers.fits
    record["to_burning"] = BurnEncoding(players, rules).to_burning
    record["max_moves"] = max_moves
    return record

"""The network that values a position, and the choice of actions by it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from p2pcards.bots.burn.encoding import PICKUP
from p2pcards.bots.burn.expert.features import Array, Features, Positions

PICKUP_MARGIN = 0.05
"""Without it, seats that may always take the pile do so for any slight gain, and never finish."""

Layers = Sequence[Array]
"""A matrix for each layer, with a row for each unit. The last column is the bias."""


def activations(layers: Layers, inputs: Array) -> list[Array]:
    """Return the inputs, each hidden layer's output, and last the chance of beating a rival."""
    found = [inputs]
    for layer in layers:
        sums = layer[:, :-1] @ found[-1]
        sums += layer[:, -1:]
        found.append(np.tanh(sums / 2) / 2 + 0.5 if layer is layers[-1] else sums.clip(0, out=sums))
    return found


class Valued(NamedTuple):
    """Every allowed action of some observations, in the order of their rows."""

    rows: Array
    actions: Array
    values: Array
    """The share of the rivals still in that the mover can expect to finish ahead of."""
    scores: Array
    """The values, less the margin that taking the pile by choice must clear."""
    positions: Positions

    def best(self, scores: Array) -> Array:
        """Return, for each observation, where its action with the highest score is."""
        starts = np.flatnonzero(np.diff(self.rows, prepend=-1))
        is_best = scores == np.maximum.reduceat(scores, starts)[self.rows]
        best: Array = np.maximum.reduceat(np.arange(len(scores)) * is_best, starts)
        return best


def value_actions(
    layers: Layers, features: Features, observations: Array, rows: Array, actions: Array
) -> Valued:
    positions = features.after(observations, rows, actions)
    values = activations(layers, positions.inputs)[-1][0]
    values[positions.is_out] = 1
    is_chosen_pickup = (actions == PICKUP) & (np.bincount(rows)[rows] > 1)
    return Valued(rows, actions, values, values - PICKUP_MARGIN * is_chosen_pickup, positions)

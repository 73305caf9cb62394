"""Gradient descent on the network, with the optimiser SOAP.

SOAP is Adam, run along the eigenvectors of the gradients' covariance. The inputs are much alike,
which slows plain Adam down, and the turn to those axes undoes that.
"""

from itertools import pairwise

import numpy as np

from p2pcards.bots.burn.expert.features import INPUTS, Array
from p2pcards.bots.burn.expert.network import Layers, activations

_WIDTHS = (INPUTS, 160, 48, 1)
_MOMENTUM = 0.9
_MEMORY = 0.99
_STEPS_BETWEEN_TURNS = 40
_WARM_UP_STEPS = 40
_DECAY = 0.01
_LONGEST_AVERAGE = 1000


def new_layers(luck: np.random.Generator) -> Layers:
    layers = [
        luck.normal(0, inputs**-0.5, (units, inputs + 1)).astype(np.float32)
        for inputs, units in pairwise(_WIDTHS)
    ]
    layers[-1] *= 0.01  # with no opinions it plays at random, and so finishes its first games
    return layers


def gradients(layers: Layers, inputs: Array, targets: Array) -> list[Array]:
    """Return each layer's gradient of the summed cross-entropy."""
    *below, chances = activations(layers, inputs)
    error, found = chances - targets, []
    for layer, fed in zip(reversed(layers), reversed(below), strict=True):
        found.append(np.hstack([error @ fed.T, error.sum(axis=1, keepdims=True)]))
        if fed is not inputs:
            error = layer[:, :-1].T @ error
            error *= fed > 0
    return found[::-1]


class Learner:
    def __init__(self, layers: Layers) -> None:
        self.layers = [layer.copy() for layer in layers]
        self.averaged = [layer.copy() for layer in layers]
        """The layers' running mean, which is less noisy and so plays better."""
        self._optimisers = [_Soap(layer) for layer in layers]
        self._steps = 0

    def step(self, gradients: list[Array], rate: float) -> None:
        self._steps += 1
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        span = min(1 + self._steps / 10, _LONGEST_AVERAGE)
        for layer, mean, optimiser, gradient in zip(
            self.layers, self.averaged, self._optimisers, gradients, strict=True
        ):
            layer -= rate * (optimiser.direction(gradient, self._steps) + _DECAY * layer)
            mean += (layer - mean) / span


class _Soap:
    def __init__(self, layer: Array) -> None:
        self._mean, self._square = np.zeros_like(layer), np.zeros_like(layer)
        self._covariances = [np.zeros((size, size), np.float32) for size in layer.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in layer.shape]

    def direction(self, gradient: Array, step: int) -> Array:
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += (1 - _MEMORY) * (side @ side.T - covariance)
        if step % _STEPS_BETWEEN_TURNS == 0 or step in (2, 5, 10, 20):
            self._turn()
        left, right = self._axes
        turned = left.T @ gradient @ right
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += (1 - _MEMORY) * (turned * turned - self._square)
        spread = np.sqrt(self._square / (1 - _MEMORY**step))
        direction: Array = left @ (self._mean / (spread + 1e-3)) @ right.T
        return direction

    def _turn(self) -> None:
        """Take new axes, and carry the moments over to them."""
        axes = [np.linalg.eigh(covariance)[1] for covariance in self._covariances]
        left, right = (new.T @ old for new, old in zip(axes, self._axes, strict=True))
        self._mean = left @ self._mean @ right.T
        self._square = left**2 @ self._square @ (right**2).T
        self._axes = axes

"""Games in which the network plays every seat, and what each position turned out to be worth."""

from typing import NamedTuple

import numpy as np

from p2pcards.bots.burn.expert.features import INPUTS, Array, Features
from p2pcards.bots.burn.expert.network import Layers, value_actions
from p2pcards.bots.core.learning import Table
from p2pcards.rl.burn.batch.environment import BatchEnv

STEPS = 24
"""How many moves each game makes between two rounds of learning."""
_MOVES_A_PLAYER = 125  # then a game is stopped, and placed by its cards
_WORTH_WHEN_STOPPED = 0.25
_TRACE = 0.8  # the lambda of TD(lambda)
_TEMPERATURE = 0.004
_RANDOM_SHARE = 0.02


class Samples(NamedTuple):
    inputs: Array
    """A row for each position."""
    targets: Array
    games: int
    moves: int


class _Step(NamedTuple):
    player: Array
    chosen: Array
    """The value of the action taken, as a share of all rivals."""
    best: Array
    still_in: Array
    """The share of all rivals that are still in."""
    rewards: Array
    done: Array


class SelfPlay:
    """Some games at one table."""

    def __init__(self, table: Table, size: int, luck: np.random.Generator) -> None:
        self._luck = luck
        self._features = Features(table.players, table.rules)
        self.games = new_games(table, size, int(luck.integers(2**63)))

    def play(self, layers: Layers) -> Samples:
        """Make `STEPS` moves in every game."""
        inputs = np.empty((STEPS, self.games.size, INPUTS), np.float32)
        steps = [self._step(layers, inputs[number]) for number in range(STEPS)]
        targets = self._targets(steps).ravel()
        is_known = ~np.isnan(targets)
        ended = sum(int(step.done.sum()) for step in steps)
        return Samples(inputs.reshape(-1, INPUTS)[is_known], targets[is_known], ended, len(targets))

    def _step(self, layers: Layers, inputs: Array) -> _Step:
        games, luck = self.games, self._luck
        valued = value_actions(layers, self._features, games.observation, *allowed(games))
        noise = np.where(luck.random(games.size) < _RANDOM_SHARE, 10, _TEMPERATURE)[valued.rows]
        values = valued.values
        chosen = valued.best(valued.scores + noise * luck.gumbel(size=len(values)))
        inputs[:] = valued.positions.inputs.T[chosen]
        still_in = valued.positions.rivals[chosen] / (games.players - 1)
        player, best = games.player, values[valued.best(valued.scores)]
        rewards, done = games.step(valued.actions[chosen])
        # Otherwise two seats that each think too well of a circle would be glad to stay in it.
        rewards[games.truncated] = (rewards[games.truncated] + 1) * _WORTH_WHEN_STOPPED - 1
        return _Step(player, values[chosen] * still_in, best * still_in, still_in, rewards, done)

    def _targets(self, steps: list[_Step]) -> Array:
        """Work back from the last step. A seat's last move has no target, unless it went out."""
        rows = np.arange(self.games.size)
        later = np.full((self.games.size, self.games.players), np.nan, np.float32)
        targets = np.empty((len(steps), self.games.size), np.float32)
        for number, step in reversed(list(enumerate(steps))):
            later[step.done] = (step.rewards[step.done] + 1) / 2
            is_out = step.chosen == step.still_in
            target = np.where(is_out, step.chosen, later[rows, step.player])
            targets[number] = target / step.still_in
            # Counting from the best action leaves out what exploring cost.
            later[rows, step.player] = step.best + _TRACE * np.nan_to_num(target - step.chosen)
        return targets


def new_games(table: Table, size: int, seed: int) -> BatchEnv:
    max_moves = _MOVES_A_PLAYER * table.players
    return BatchEnv(size, table.players, table.rules, seed, memory=True, max_moves=max_moves)


def allowed(games: BatchEnv) -> tuple[Array, Array]:
    """List every action that the masks allow, as its row and its number."""
    mask = games.action_mask
    return np.divmod(np.flatnonzero(mask.view(np.bool_)), mask.shape[1])

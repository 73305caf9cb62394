"""A quick measure of a network, for the curve: its games against the habits of `simple`."""

import numpy as np

from p2pcards.bots.burn.encoding import PICKUP, PLAYS
from p2pcards.bots.burn.expert.features import Array, Features
from p2pcards.bots.burn.expert.network import Layers, value_actions
from p2pcards.bots.burn.simple import SIMPLE_PRICES, worths
from p2pcards.bots.core.learning import Table
from p2pcards.games.burn.powers import powers_under
from p2pcards.games.cards import RANKS
from p2pcards.rl.burn.training.self_play import new_games

_SEATS = 2000


def strength(layers: Layers, table: Table) -> float:
    """Return the share of rivals that the network finishes ahead of, always on the same deals."""
    size = _SEATS // table.players
    games, features = new_games(table, size, seed=0), Features(table.players, table.rules)
    seat, liking = np.arange(size) % table.players, _liking(table, games.action_mask.shape[1])
    results = np.full(size, np.nan)
    while (is_open := np.isnan(results)).any():
        actions = (games.action_mask * liking).argmax(axis=1)
        if (own := np.flatnonzero(is_open & (games.player == seat))).size:
            rows, allowed = games.action_mask[own].nonzero()
            valued = value_actions(layers, features, games.observation[own], rows, allowed)
            actions[own] = allowed[valued.best(valued.scores)]
        rewards, done = games.step(actions)
        ended = np.flatnonzero(done & is_open)
        results[ended] = rewards[ended, seat[ended]]
    return float(results.mean() + 1) / 2


def _liking(table: Table, actions: int) -> Array:
    """Rank the actions as `simple` does: best cards face up, and the cheapest play."""
    powers = powers_under(table.rules)
    worth = np.array(worths(powers, SIMPLE_PRICES))
    count, rank = np.divmod(np.arange(actions - PLAYS), len(RANKS))
    count %= 4 * table.rules["decks"]
    plays = 100 - worth[rank] + np.where(powers.wild >> rank & 1, -count, count) / 1000
    return np.concatenate([1 + worth, np.ones(PLAYS - PICKUP), plays], dtype=np.float32)

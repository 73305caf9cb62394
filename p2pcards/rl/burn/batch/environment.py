"""The arrays of `batch_env`, and its `step`."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from p2pcards.base.words import Words
from p2pcards.bots.burn.encoding import BurnEncoding
from p2pcards.games.cards import fresh_deck
from p2pcards.games.game import Rules
from p2pcards.games.moves import IllegalMove
from p2pcards.rl.burn.batch.moves import deal_games, first_masked, step_games
from p2pcards.rl.burn.batch.observations import observe_games
from p2pcards.rl.burn.batch.state import GAME, HAND, Array, rules_record


class BatchEnv:
    """Games of Burn, one to a row. Each step makes new arrays, so old ones may be kept."""

    observation: NDArray[np.uint8]
    action_mask: NDArray[np.int8]
    player: NDArray[np.int64]
    """The seat that is due, whose observation and mask these are."""
    truncated: NDArray[np.bool_]
    """Which games the last step stopped at `max_moves`."""
    deck: NDArray[np.uint8]
    """Each game's deal, as `new_game` takes one. It is no part of what a seat sees."""

    def __init__(
        self, size: int, players: int, rules: Rules, seed: int | None, memory: bool, max_moves: int
    ) -> None:
        self.size, self.players, self.rules = size, players, rules
        self._encoding = BurnEncoding(players, rules, memory)
        self._memory = memory
        self._rules = rules_record(players, rules, max_moves)
        self._luck = np.random.default_rng(seed)
        self._games = np.zeros(size, GAME)
        self._hands = np.zeros((size, players), HAND)
        self.deck = np.tile(np.array(fresh_deck(rules["decks"]), np.uint8), (size, 1))
        self.truncated = np.zeros(size, np.bool_)
        self._deal(np.arange(size))
        self._observe()

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Take one action in each game, and deal again those that end.

        Returns each player's reward in each game, and which games ended. If any action is
        masked, it raises IllegalMove and changes nothing.
        """
        chosen = self._checked(np.asarray(actions))
        rewards = np.zeros((self.size, self.players), np.float32)
        done = np.zeros(self.size, np.bool_)
        step_games(self._rules, self._games, self._hands, self.deck, chosen, rewards, done)
        self.truncated = done & (self._games["finished"] < self.players - 1)
        self._deal(np.flatnonzero(done))
        self._observe()
        return rewards, done

    def _checked(self, actions: Array) -> NDArray[np.int64]:
        if actions.shape != (self.size,) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"Give one whole number for each of the {self.size} games, "
                f"not an array of {actions.dtype} with the shape {actions.shape}."
            )
        chosen = np.ascontiguousarray(actions, np.int64)
        if (row := first_masked(self._mask, chosen)) < self.size:
            raise IllegalMove(
                Words(
                    "Action {action} is masked in game {game}. Choose one of: {actions}.",
                    action=int(actions[row]),
                    game=row,
                    actions=", ".join(map(str, np.flatnonzero(self._mask[row]))),
                )
            )
        return chosen

    def _deal(self, rows: Array) -> None:
        self.deck[rows] = self._luck.permuted(self.deck[rows], axis=1)
        self._games.view(np.uint8).reshape(self.size, -1)[rows] = 0
        self._hands.view(np.uint8)[rows] = 0
        deal_games(self._rules, self._games, self._hands, self.deck, rows)

    def _observe(self) -> None:
        self.observation = np.zeros((self.size, len(self._encoding.highs)), np.uint8)
        mask = np.zeros((self.size, self._encoding.actions), np.int8)
        observe_games(self._rules, self._games, self._hands, self._memory, self.observation, mask)
        # Compiled code checks no index, so actions are checked against a mask that nobody changed.
        self._mask, self.action_mask = mask, mask.copy()
        self.player = self._games["due"].astype(np.int64)

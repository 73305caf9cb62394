"""Any game with an encoding, behind PettingZoo's interface of one agent at a time."""

from collections.abc import Callable
from operator import index
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from p2pcards.base.words import Words
from p2pcards.bots.core.encoding import Choices, Encoding, Picks
from p2pcards.bots.core.reactions import MEDIAN_REACTION_S, reaction_s
from p2pcards.bots.core.turn import Strategy, Turn
from p2pcards.bots.memory import Memory
from p2pcards.games.dealing import new_game
from p2pcards.games.game import Game, Rules
from p2pcards.games.moves import STOP, IllegalMove, Move

Observation = dict[str, np.ndarray[Any, Any]]
Policy = Callable[[Observation], SupportsIndex]
_COUNT, _FLAG = np.dtype(np.uint8), np.dtype(np.int8)


class CardsEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """Agents are `player_0` and so on. All are rewarded, and leave, when the game ends."""

    def __init__(
        self,
        game: str,
        players: int,
        rules: Rules,
        encoding: Encoding[Any],
        max_moves: int,
        memory: bool,
        render_mode: str | None,
    ) -> None:
        self.render_mode = render_mode
        self._remembers = memory
        self._name = game
        self._rules = rules
        self._encoding = encoding
        self._max_moves = max_moves
        self._luck = Random()
        self.metadata = {"name": f"{game}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(encoding.actions) for agent in self._seats}
        self.observation_spaces = {agent: _space_of(encoding) for agent in self._seats}
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `new_game` does. The seed also decides later resets that give none."""
        if seed is None:
            seed = self._luck.getrandbits(64)
        else:
            self._luck.seed(f"not the deal {seed}")  # or the order of a race would tell of cards
        self._game = new_game(self._name, len(self._seats), self._rules, index(seed))
        self._moves = 0
        self._memory = Memory(self._name, self._rules)  # all that seats remember was public
        self._look()
        self._racers: list[int] = []
        self._picks: Picks = ()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._ask_next()

    def observe(self, agent: str) -> Observation:
        """Return what an agent sees. Only the one that is to act has any action in its mask."""
        picks, choices = (self._picks, self._choices) if agent == self.agent_selection else ((), {})
        return self._observation(
            self._game, self._seats[agent], picks, choices, self._memory.of_game
        )

    def render(self) -> str | None:
        """With the mode `ansi`, return the view of the agent that is to act, a line to a key."""
        if self.render_mode is None:
            return None
        view = self._game.view(self._seats[self.agent_selection])
        return "\n".join([self.agent_selection, *(f"{k}: {_as_text(v)}" for k, v in view.items())])

    def close(self) -> None:
        """Do nothing, since an environment holds nothing open."""

    def step(self, action: SupportsIndex | None) -> None:
        """Take an action. One that is masked raises IllegalMove, and changes nothing."""
        if self._game.over:
            self._was_dead_step(action)
            return
        chosen = _chosen(action, self._choices)
        if isinstance(chosen, tuple):
            self._picks = chosen
        elif chosen:
            self._picks = ()
            self._apply(chosen)
        self._ask_next()

    def as_strategy(self, policy: Policy) -> Strategy:
        """Turn a function from observation to action into a strategy, for a match or a table."""

        def answer(turn: Turn, game: Game, choices: Choices) -> Move | None:
            chosen: Move | Picks | None = ()
            while isinstance(chosen, tuple):
                if chosen:
                    choices = self._encoding.choices(game, turn.you, chosen)
                seen = self._observation(game, turn.you, chosen, choices, turn.game_memory)
                chosen = _chosen(policy(seen), choices)
            return chosen

        def strategy(turn: Turn) -> Move | None:
            # An observation holds nothing hidden, so any guess at the cards gives the true one.
            game, you, move = self._checked(turn.guess()), turn.you, None
            is_raced = turn.last is not None and turn.last["do"] == self._encoding.raced_after
            if (is_raced or game.contested()) and (
                reactions := self._encoding.reactions(game, you)
            ):
                move = answer(turn, game, reactions)
            if move is None and turn.due:
                move = answer(turn, game, self._encoding.choices(game, you, ()))
            return move

        return strategy

    def _checked(self, game: Game) -> Game:
        ours = self._name, len(self._seats), self._rules
        if (theirs := (game.name, game.players, game.rules)) != ours:
            raise ValueError(f"This policy was made for env{ours}, but the game is env{theirs}.")
        return game

    def _observation(
        self, game: Game, you: int, picks: Picks, choices: Choices, memory: Callable[[], object]
    ) -> Observation:
        seen = self._encoding.observe(game, you, picks)
        if self._remembers:
            seen += self._encoding.remember(game, you, memory())
        mask = bytearray(self._encoding.actions)
        for action in choices:
            mask[action] = 1
        return {
            "observation": np.frombuffer(seen, _COUNT),
            "action_mask": np.frombuffer(mask, _FLAG),
        }

    def _apply(self, move: Move) -> None:
        self._game.apply(move)
        self._moves += 1
        self._look()
        if move.do == self._encoding.raced_after:
            self._racers = sorted(self._seats.values(), key=lambda _: self._luck.random())
        elif self._game.overtook:
            self._racers = self._quicker_than_due() if self._game.contested() else []

    def _look(self) -> None:
        if self._remembers:
            self._memory.see(self._moves, self._game.last(), self._game.view(None))

    def _quicker_than_due(self) -> list[int]:
        """Draw every seat's reaction, and list those that beat the due seat's, quickest last."""
        median_s = MEDIAN_REACTION_S["medium"]
        seats = sorted(self._seats.values(), key=lambda _: -reaction_s(median_s, self._luck))
        return seats[seats.index(self._game.waiting_for()[0]) + 1 :]

    def _ask_next(self) -> None:
        game = self._game
        while not game.over and self._moves < self._max_moves:
            if self._racers:
                seat = self._racers.pop()
                self._choices = self._encoding.reactions(game, seat)
            elif move := game.table_move():
                self._apply(move)
                continue
            else:
                seat = game.waiting_for()[0]
                self._choices = self._encoding.choices(game, seat, self._picks)
            if self._choices:
                self.agent_selection = self.possible_agents[seat]
                return
        self._end()

    def _end(self) -> None:
        ended = self.terminations if self._game.over else self.truncations
        if not self._game.over:
            self._game.apply(STOP)
        places = [place or 0 for place in self._game.places]
        for agent, place in zip(self.agents, places, strict=True):
            lead = sum((place < other) - (place > other) for other in places)
            self.rewards[agent] = lead / (len(places) - 1)
            self.infos[agent] = {"place": place}
            ended[agent] = True
        self._accumulate_rewards()
        self._choices = {}
        self.agent_selection = self.agents[0]


def _as_text(part: object) -> str:
    """Write part of a view, with ?? for a hidden card."""
    if isinstance(part, dict):
        return ", ".join(f"{key} {_as_text(value)}" for key, value in part.items())
    if not isinstance(part, list):
        return "-" if part is None else str(part)
    if any(isinstance(each, dict | list) for each in part):
        return "".join(f"\n  {_as_text(each)}" for each in part)
    return " ".join("??" if each is None else str(each) for each in part) or "-"


def _space_of(encoding: Encoding[Any]) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, np.array(encoding.highs, np.uint8), dtype=np.uint8),
        action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
    )


def _chosen(action: SupportsIndex | None, choices: Choices) -> Move | Picks | None:
    if (number := -1 if action is None else index(action)) not in choices:
        raise IllegalMove(
            Words(
                "Action {action} is masked. Choose one of: {actions}.",
                action=action,
                actions=", ".join(map(str, sorted(choices))),
            )
        )
    return choices[number]

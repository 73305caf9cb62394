"""Learns two-player Burn by playing itself, with numpy alone. It needs the extra `rl`.

python examples/learning_bot.py
p2pcards bot burn --players 2 --strategy examples/learning_bot.py:choose

The method is REINFORCE with a learned baseline, on a network with one hidden layer.
"""

import argparse
import os
from functools import cache
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")  # more only slow such small matrices down

import numpy as np

import p2pcards

WEIGHTS = Path("burn-policy.npz")
GAMES_A_ROUND = 64
MOST_MOVES = 200  # a longer game is stopped, and won by fewer cards
HIDDEN = 64
STEP_SIZE = 0.01
ENTROPY_BONUS = 0.01
DISCOUNT = 0.97


def new_network(cards, rng):
    """The outputs are a score for each action, and then the reward that is expected."""
    inputs = cards.observation_space("player_0")["observation"].shape[0]
    outputs = cards.action_space("player_0").n + 1
    return {
        "first": rng.normal(0, inputs**-0.5, (inputs + 1, HIDDEN)),
        "second": np.zeros((HIDDEN, outputs)),
        "bias": np.zeros(outputs),
    }


def forward(network, observations, masks):
    inputs = np.log1p(np.column_stack([observations, np.ones(len(masks))]))
    hidden = np.maximum(inputs @ network["first"], 0)
    outputs = hidden @ network["second"] + network["bias"]
    scores = np.where(masks, outputs[:, :-1], -1e9)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]


def sample(network, seen, rng):
    """An action for each observation, by its odds."""
    observations, masks = ([each[key] for each in seen] for key in ("observation", "action_mask"))
    odds = forward(network, np.array(observations), np.array(masks))[2].cumsum(axis=1)
    return (odds > rng.random((len(seen), 1)) * odds[:, -1:]).argmax(axis=1)


def next_choice(cards, choices, done):
    """Step until an agent has a real choice, and return what it sees. None at the end."""
    for agent in cards.agent_iter():
        seen, reward, terminated, truncated, _ = cards.last()
        if terminated or truncated:
            for ago, (earlier, action) in enumerate(reversed(choices[agent])):
                reward_then = reward * DISCOUNT**ago
                done.append((earlier["observation"], earlier["action_mask"], action, reward_then))
            cards.step(None)
        elif len(allowed := seen["action_mask"].nonzero()[0]) == 1:
            cards.step(allowed[0])
        else:
            return seen
    return None


def play_round(network, tables, rng):
    """One game at each table, side by side so that one product of matrices serves them all."""
    done = []
    for cards in tables:
        cards.reset(seed=rng.integers(2**63))
    playing = [(cards, {agent: [] for agent in cards.agents}) for cards in tables]
    while asked := [(*game, seen) for game in playing if (seen := next_choice(*game, done))]:
        actions = sample(network, [seen for _, _, seen in asked], rng)
        for (cards, choices, seen), action in zip(asked, actions, strict=True):
            choices[cards.agent_selection].append((seen, action))
            cards.step(action)
        playing = [(cards, choices) for cards, choices, _ in asked]
    return map(np.array, zip(*done, strict=True))


def gradients(network, observations, masks, actions, rewards):
    """Uphill: toward the actions that did better than expected, and toward a truer expectation."""
    inputs, hidden, odds, expected = forward(network, observations, masks)
    surprise = (rewards - expected)[:, None]
    logs = np.log(odds + 1e-12)
    spread = -odds * (logs - (odds * logs).sum(axis=1, keepdims=True))
    taken = np.eye(odds.shape[1])[actions]
    outputs = np.hstack([surprise * (taken - odds) + ENTROPY_BONUS * spread, 0.25 * surprise])
    return {
        "first": inputs.T @ (outputs @ network["second"].T * (hidden > 0)),
        "second": hidden.T @ outputs,
        "bias": outputs.sum(axis=0),
    }


def train(rounds, seed):
    rng = np.random.default_rng(seed)
    tables = [p2pcards.env("burn", max_moves=MOST_MOVES) for _ in range(GAMES_A_ROUND)]
    network = new_network(tables[0], rng)
    mean, square = dict.fromkeys(network, 0), dict.fromkeys(network, 0)
    for number in range(1, rounds + 1):
        step_size = STEP_SIZE * (1 - number / (rounds + 1))
        for key, gradient in gradients(network, *play_round(network, tables, rng)).items():
            mean[key] = 0.9 * mean[key] + 0.1 * gradient  # Adam
            square[key] = 0.99 * square[key] + 0.01 * gradient**2
            scale = np.sqrt(square[key] / (1 - 0.99**number)) + 1e-8
            network[key] += step_size * mean[key] / (1 - 0.9**number) / scale
        if number % 50 == 0:
            print(f"Round {number} of {rounds}", flush=True)
    return network


def as_strategy(network, seed=None):
    rng = np.random.default_rng(seed)
    return p2pcards.env("burn").as_strategy(lambda seen: sample(network, [seen], rng)[0])


@cache
def saved_strategy():
    if not WEIGHTS.exists():
        raise FileNotFoundError(f"There is no {WEIGHTS} here. Run this file first, to train it.")
    return as_strategy(dict(np.load(WEIGHTS)))


def choose(turn):
    return saved_strategy()(turn)


def main():
    parser = argparse.ArgumentParser(description="Train a policy for Burn, save it and test it.")
    parser.add_argument("--rounds", type=int, default=300, help=f"of {GAMES_A_ROUND} games each")
    parser.add_argument("--games", type=int, default=1000, help="against each rival, afterwards")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    network = train(options.rounds, options.seed)
    np.savez(WEIGHTS, **network)
    print(f"Saved {WEIGHTS}.")
    for rival in ("random", "simple"):
        entries = [as_strategy(network, options.seed), rival]
        ours = p2pcards.simulate("burn", entries, games=options.games)["strategies"][0]
        print(
            f"Against {rival}: {ours['wins']} wins in {options.games} games "
            f"({ours['low']:.1%} to {ours['high']:.1%}), with {ours['faults']} faults."
        )


if __name__ == "__main__":
    main()

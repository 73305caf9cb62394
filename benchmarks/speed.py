"""Moves a second in random two-player games on one core, beside RLCard and OpenSpiel.

Each loop deals, lists the legal moves, picks one and applies it. Only players' moves count, and
the time is CPU time. `env`, `batch_env` and RLCard also build an observation for each step, and
each step counts, a wait or a pick included. They and OpenSpiel come with the `bench` extra.
"""

import argparse
import importlib.util
import random
import statistics
import time
from collections.abc import Callable
from itertools import count

import p2pcards
from p2pcards import new_game

LONGEST_GAME = 1000
"""A few games of Burn come to a circle of forced moves."""

BATCH = 1024

PlaySome = Callable[[], int]
"""Plays one game or a few, and returns the number of moves."""


def engine(name: str) -> PlaySome:
    choose, seeds = random.Random(0).choice, count()

    def play() -> int:
        game = new_game(name, seed=next(seeds))
        moves = 0
        while not game.over and moves < LONGEST_GAME:
            game.apply(choose(game.legal(game.waiting_for()[0])))
            moves += 1
        return moves

    return play


def simulate(name: str, *strategies: str) -> PlaySome:
    seeds, size = count(), {"games": 100, "max_moves": LONGEST_GAME}
    return lambda: p2pcards.simulate(name, strategies, seed=next(seeds), **size)["moves"]


def environment(name: str) -> PlaySome:
    cards, choose, seeds = (
        p2pcards.env(name, max_moves=LONGEST_GAME),
        random.Random(0).choice,
        count(),
    )

    def play() -> int:
        cards.reset(seed=next(seeds))
        steps = 0
        while True:
            seen, _, terminated, truncated, _ = cards.last()
            if terminated or truncated:
                return steps
            cards.step(choose(seen["action_mask"].nonzero()[0]))
            steps += 1

    return play


def batches(*, memory: bool) -> PlaySome:
    import numba
    import numpy as np

    @numba.njit
    def choose(masks, draws):
        """Pick an allowed action in each row. numpy would take longer over this than the games."""
        actions, allowed = np.empty(len(masks), np.int64), np.empty(masks.shape[1], np.int64)
        for row in range(len(masks)):
            found = 0
            for action in range(masks.shape[1]):
                allowed[found] = action
                found += masks[row, action]
            actions[row] = allowed[int(draws[row] * found)]
        return actions

    games = p2pcards.batch_env("burn", BATCH, seed=0, memory=memory, max_moves=LONGEST_GAME)
    luck = np.random.default_rng(0)

    def play() -> int:
        games.step(choose(games.action_mask, luck.random(BATCH)))
        return BATCH

    for _ in range(500):  # compile, and get the games out of step with each other
        play()
    return play


def rlcard_uno() -> PlaySome:
    import rlcard

    env, choose = rlcard.make("uno", config={"seed": 0}), random.Random(0).choice

    def play() -> int:
        state, _ = env.reset()
        moves = 0
        while not env.is_over():
            state, _ = env.step(choose(list(state["legal_actions"])))
            moves += 1
        return moves

    return play


def openspiel_crazy_eights() -> PlaySome:
    import pyspiel

    game, choose = pyspiel.load_game("crazy_eights", {"players": 2}), random.Random(0).choice

    def play() -> int:
        state = game.new_initial_state()
        moves = 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(choose(state.legal_actions()))
        return moves

    return play


def rate(play: PlaySome, seconds: float) -> float:
    began, moves = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        moves += play()
    return moves / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    rounds, seconds = (3, 0.1) if parser.parse_args().quick else (5, 0.6)
    rows = {
        "Burn, through the API": engine("burn"),
        "Burn, in simulate": simulate("burn", "random", "random"),
        "Burn, in simulate, simple bots": simulate("burn", "simple", "simple"),
        "Egyptian World, in simulate": simulate("egyptian", "random", "random"),
    }
    for label, module, make in (
        ("Burn, env", "pettingzoo", lambda: environment("burn")),
        ("Burn, batch_env", "numba", lambda: batches(memory=False)),
        ("Burn, batch_env with memory", "numba", lambda: batches(memory=True)),
        ("Egyptian World, env", "pettingzoo", lambda: environment("egyptian")),
        ("RLCard, Uno", "rlcard", rlcard_uno),
        ("OpenSpiel, Crazy Eights", "pyspiel", openspiel_crazy_eights),
    ):
        if importlib.util.find_spec(module):
            rows[label] = make()
        else:
            print(f"{label} is left out: install the bench extra.")
    # Taking turns spreads the machine's ups and downs over all rows alike.
    runs = [{label: rate(play, seconds) for label, play in rows.items()} for _ in range(rounds)]
    rates = {label: statistics.median(run[label] for run in runs) for label in rows}
    rivals = [label for label in ("RLCard, Uno", "OpenSpiel, Crazy Eights") if label in rates]
    heads = "".join(f"{'x ' + rival.split(',')[0]:>13}" for rival in rivals)
    print(f"{'':36}{'moves/s':>9}{heads}")
    for label, moves in rates.items():
        ratios = "".join(f"{moves / rates[rival]:13.2f}" for rival in rivals)
        print(f"{label:36}{moves:9,.0f}{ratios}")


if __name__ == "__main__":
    main()

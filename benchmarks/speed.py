"""Moves a second in random two-player games on one core, beside RLCard and OpenSpiel.

Each loop deals, lists the legal moves, picks one and applies it. Only players' moves count, and
the time is CPU time. The others come with the `bench` extra.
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
    baseline = "RLCard, Uno" if "RLCard, Uno" in rates else "Burn, through the API"
    print(f"{'':32}{'moves/s':>9}  against {baseline}")
    for label, moves in rates.items():
        print(f"{label:32}{moves:9,.0f}  {moves / rates[baseline]:5.1f}x")


if __name__ == "__main__":
    main()

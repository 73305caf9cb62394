"""Whether the review is right, and how long it and the expert take.

Each move that a review calls a mistake or a blunder is played against the better one on fresh
guesses, to the end of the game, so that no estimate of the network's enters the result.
"""

import statistics
import time
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.rig.report import duration, options, print_table, progress
from p2pcards import Move, new_record, new_turn, simulate
from p2pcards.bots.burn.expert.judge import Judge, Position, Question
from p2pcards.bots.burn.expert.playouts import play_out, restlessness, share_beaten, strayed
from p2pcards.bots.burn.expert.weights import shipped_layers
from p2pcards.bots.strategies import careless, expert, simple
from p2pcards.games.burn.game import Burn
from p2pcards.games.moves import STOP
from p2pcards.review.burn.first_look import opinions
from p2pcards.review.burn.review import CHECKED_TABLES
from p2pcards.review.burn.trial import memories
from p2pcards.review.catalog import review

LONGEST_GAME = 1000
BINS = 10


def played(players, rules, seed, strategies):
    record = new_record("burn", [f"P{seat}" for seat in range(players)], rules, seed)
    game, moves, rng = record.start(), [], Random(seed)
    while not game.over:
        seat = game.waiting_for()[0]
        move = strategies[seat](new_turn(game, seat, rng.getrandbits(32)))
        moves.append(move if len(moves) < LONGEST_GAME else STOP)
        game.apply(moves[-1])
    return record.with_moves(moves)


def self_played(players, rules, judge, count, seed):
    """Games in which the network plays every seat, with no search."""
    names, rng = [f"P{seat}" for seat in range(players)], Random(seed)
    records = [
        new_record("burn", names, rules, f"{seed} equals {number}") for number in range(count)
    ]
    games = [(Position.at_the_deal(record.start()), []) for record in records]
    while going := [(position, moves) for position, moves in games if not position.game.over]:
        seats = [(position, position.game.waiting_for()[0]) for position, _ in going]
        asked = [Question(at, seat, judge.options(at.game, seat)) for at, seat in seats]
        for (position, moves), one, chances in zip(going, asked, judge.chances(asked), strict=True):
            scores = strayed(chances, restlessness(len(moves), position.game), rng)
            best = one.moves[scores.index(max(scores))]
            moves.append(best if len(moves) < LONGEST_GAME else STOP)
            position.apply(moves[-1])
    return [record.with_moves(moves) for record, (_, moves) in zip(records, games, strict=True)]


def miscalibration(records, judge):
    """The mean gap, over tenths of chance, between the chance at a choice and the result."""
    pairs = []
    for record in records:
        places = record.replay().places
        for one in opinions(record, judge, set(range(len(places)))):
            if one.had_choice:
                pairs.append((one.chance, share_beaten(places, one.move.player)))
    chances, results = np.array(pairs).T
    bins = np.minimum(chances * BINS, BINS - 1).astype(int)
    return abs(np.bincount(bins, chances - results)).sum() / len(pairs)


def true_loss(record, you, move, judge, guesses):
    [(_, memory)] = memories(record, you, {move.seq})
    rng = Random(f"not the review's guesses {move.seq}")
    positions = [Position(memory.guess(rng), memory.public) for _ in range(guesses)]
    moves = Move.from_json(move.best), Move.from_json(move.move)
    best, made = play_out(judge, positions, moves, LONGEST_GAME, rng)
    return (best - made).mean()


def verdicts(players, rules, judge, wanted, guesses, seed):
    """Review games of an easy and of a medium bot in turn, until enough moves are blamed."""
    losses, chart_s, whole_s = [], [], []
    while len(losses) < wanted:
        number = len(whole_s)
        you, strategies = number // 2 % players, [simple] * players
        strategies[you] = simple if number % 2 else careless
        record = played(players, rules, f"{seed} reviewed {number}", strategies)
        began = time.process_time()
        stages = [(findings, time.process_time() - began) for findings in review(record, you)]
        chart_s.append(stages[0][1])
        whole_s.append(stages[-1][1])
        for move in stages[-1][0].moves:
            if move.verdict in ("mistake", "blunder"):
                losses.append((move.loss, true_loss(record, you, move, judge, guesses)))
        progress(f"{len(whole_s)} reviews, {len(losses)} verdicts")
    claimed, found = np.array(losses).T
    return (
        f"{len(whole_s)}",
        f"{(found > 0).sum()} of {len(found)} ({(found > 0).mean():.0%})",
        f"{100 * claimed.mean():.1f} / {100 * found.mean():.1f}",
        duration(max(chart_s)),
        f"{duration(statistics.median(whole_s))} / {duration(max(whole_s))}",
    )


def move_ms(players, rules, games):
    """The expert's mean CPU time for a move, against `simple`."""
    taken_s = []

    def timed(turn):
        began = time.process_time()
        move = expert(turn)
        taken_s.append(time.process_time() - began)
        return move

    simulate("burn", [timed, *["simple"] * (players - 1)], games=games, rules=rules)
    return duration(statistics.mean(taken_s))


def name_of(players, rules):
    presets = {"default": {}} | Burn.presets
    name = next(key for key, one in presets.items() if Burn.settle_rules(players, one) == rules)
    return f"{name}, {players} players"


def main():
    parser = options(__doc__)
    parser.add_argument("--players", type=int, help="only the tables of this size")
    parser.add_argument("--seed", default="1", help="tune on any but the default")
    asked = parser.parse_args()
    quick, tables = asked.quick, [one for one in CHECKED_TABLES if asked.players in (None, one[0])]
    wanted, guesses, equals, timed = (2, 30, 20, 1) if quick else (40, 300, 1500, 10)
    judged, calibrated = [], []
    for players, rules in tables[: 1 if quick else None]:
        judge, name = Judge(shipped_layers(), players, rules), name_of(players, rules)
        judged.append((name, *verdicts(players, rules, judge, wanted, guesses, asked.seed)))
        count = 2 * equals // players
        seeds = (f"{asked.seed} simple {number}" for number in range(count))
        simples = (played(players, rules, seed, [simple] * players) for seed in seeds)
        gaps = (
            miscalibration(games, judge)
            for games in (self_played(players, rules, judge, count, asked.seed), simples)
        )
        row = (f"{count:,}", *(f"{100 * gap:.1f}" for gap in gaps), move_ms(players, rules, timed))
        calibrated.append((name, *row))
    heads = "reviews", "really worse", "mean loss: claimed / found", "slowest chart"
    print_table(("table", *heads, "verdicts: median / slowest"), judged)
    heads = "games", "points off, between networks", "between `simple`s", "expert's mean move"
    print_table(("table", *heads), calibrated)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

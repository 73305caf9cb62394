import os
import sys
from random import Random

import pytest

from p2pcards import BadRules, Memory, simulate, strategy
from tests.arena.support import plan_of, run
from tests.bots import unruly
from tests.bots.support import exec_bot, python_bot


def column(result, key):
    return [row[key] for row in result["strategies"]]


def test_twins_win_exactly_as_often_as_each_other():
    result = simulate("burn", ["simple", "simple", "random"], games=120, max_moves=600, seed=5)
    first, second, third = column(result, "wins")
    assert first == second > third


def test_nobody_is_credited_with_a_stand_ins_game(caplog):
    result = simulate("burn", [unruly.raises, "random"], games=10)
    assert (column(result, "wins"), column(result, "forfeits")) == ([0, 10], [10, 0])
    assert column(result, "strategy") == ["raises", "random"]
    [report] = caplog.messages
    assert "return 1 / 0" in report


def test_if_all_are_at_fault_nobody_wins():
    result = simulate("burn", [unruly.raises, unruly.waits], games=2, max_moves=9)
    assert (column(result, "wins"), result["stopped"]) == ([0, 0], 2)


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_a_function_plays_the_same_here_in_workers_and_in_a_process_of_its_own(game):
    pids = set()

    def first(turn):
        pids.add(os.getpid())
        return turn.legal[0] if turn.due else None

    options = {"games": 1, "max_moves": 80}
    results = [
        simulate(game, [first, "random"], **options),
        simulate(game, [first, "random"], jobs=2, **options),
        simulate(game, [python_bot("first"), "random"], **options),
    ]
    assert len({(r["moves"], *column(r, "wins"), *column(r, "faults")) for r in results}) == 1
    assert pids == {os.getpid()}


def test_a_turn_that_is_kept_goes_on_telling_of_its_own_moment():
    kept, then = [], []

    def keeps(turn):
        kept.append(turn)
        then.append((turn.seq, turn.last, turn.view, list(turn.moves)))
        return turn.moves[0]

    simulate("burn", [keeps, "simple"], games=1, max_moves=20)
    assert [(turn.seq, turn.last, turn.view, list(turn.moves)) for turn in kept] == then
    assert all(turn.guess().view(0) == turn.view for turn in reversed(kept))


def test_a_guess_remembers_every_move_though_it_is_asked_for_late():
    guesses = {}

    def guesses_late(turn):
        if turn.seq > 40:
            turn.rng.seed(0)
            guesses[turn.seq] = turn.guess().state()
        return turn.moves[0]

    record = run(plan_of("burn", guesses_late, "random", max_moves=50)).records[0]
    game, memory, expected = record.start(), Memory("burn", record.rules), {}
    for seq, move in enumerate(record.moves):
        memory.see(seq, game.last(), game.view(0))
        if seq in guesses:
            expected[seq] = memory.guess(Random(0)).state()
        game.apply(move)
    assert guesses == expected != {}


def test_what_strategy_returns_plays_as_its_name_does():
    names = [exec_bot("sound"), "simple"]
    by_name, by_function = (
        simulate("burn", each, games=1, max_moves=30) for each in (names, [*map(strategy, names)])
    )
    assert by_name["strategies"] == by_function["strategies"]


def test_workers_tell_apart_two_files_of_one_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    functions = []
    for folder, answer in (("old", "turn.legal[0]"), ("new", "None")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "rival.py").write_text(f"def choose(turn): return {answer}")
        monkeypatch.chdir(tmp_path / folder)
        functions.append(strategy("rival.py:choose"))
    result = simulate("burn", functions, games=1, max_moves=4, jobs=2)
    assert (column(result, "strategy"), column(result, "forfeits")) == (["choose"] * 2, [0, 1])


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"game": "chess"}, BadRules, "no game"),
        ({"rules": {"blind": 9}}, BadRules, "blind"),
        ({"strategies": []}, BadRules, "2 to 48"),
        ({"strategies": "simple"}, ValueError, "a list"),
        ({"strategies": ["simple"]}, ValueError, "opponent"),
        ({"strategies": ["simple", 3]}, ValueError, "name or a function"),
        ({"strategies": ["simple", "smiple"]}, ValueError, "Did you mean"),
        ({"games": 0}, ValueError, "games must"),
        ({"jobs": "2"}, ValueError, "jobs must"),
        ({"seed": None}, ValueError, "seed must"),
        ({"strategies": None}, ValueError, "a list"),
    ],
)
def test_a_wrong_argument_is_named_and_no_flag_is(arguments, error, cause):
    with pytest.raises(error, match=cause) as raised:
        simulate(**{"game": "burn"} | arguments)
    assert "--" not in str(raised.value)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_function_in_this_process_never_sees_a_deal_twice(players):
    hands, seats = [], []

    def remembers(turn):
        hands.append(str(turn.view))
        seats.append(turn.you)
        return turn.legal[0]

    others = []

    def watches(turn):
        others.append(str(turn.view))
        return turn.legal[0]

    simulate("burn", [remembers, *[watches] * (players - 1)], games=30, max_moves=1)
    assert len({*hands, *others}) == 30 * players
    assert [seats.count(seat) for seat in range(players)] == [30 // players] * players

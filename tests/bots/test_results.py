"""A strategy hears the same history and result wherever it plays."""

import json

import pytest

from p2pcards import simulate, strategy
from tests.peer.test_bot_seats import open_table

SOURCE = """
import json, pathlib

def choose(turn):
    assert len(turn.history) == turn.seq and turn.history[-1:] in ([], [turn.last])
    return turn.legal[0] if turn.due else None

def on_result(turn, places):
    with pathlib.Path(__file__).with_name("heard").open("a") as file:
        print(json.dumps([turn.you, places, turn.view["places"], turn.history]), file=file)
    1 / 0

choose.on_result = on_result
"""


@pytest.fixture
def listener(tmp_path):
    (tmp_path / "listener.py").write_text(SOURCE)
    return f"{tmp_path / 'listener.py'}:choose"


def heard(folder):
    lines = (folder / "heard").read_text().splitlines()
    (folder / "heard").unlink()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_in_a_simulation_a_function_and_its_process_hear_alike(listener, tmp_path, capfd, game):
    results = []
    for entry in (listener, strategy(listener)):
        totals = simulate(game, [entry, "simple"], games=4, max_moves=30)
        assert totals["strategies"][0]["faults"] == 0
        assert capfd.readouterr().err.count("ZeroDivisionError") == 4
        results.append(heard(tmp_path))
    assert results[0][:2] == results[1][:2]  # then a process meets the same deals again
    for games in results:
        assert sorted(you for you, *_ in games) == [0, 0, 1, 1]
        assert all(places == shown and len(moves) == 31 for _, places, shown, moves in games)


async def test_at_a_table_it_hears_each_game(listener, tmp_path):
    played = []
    async with open_table(listener) as table:
        for game in ("burn", "egyptian"):
            await table.play(game, max_moves=12)
            played.append((table.game.places, [move.do for move in table.moves]))
    assert table.reports == []
    told = [(places, [last["do"] for last in history]) for _, places, _, history in heard(tmp_path)]
    assert told == played

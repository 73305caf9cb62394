import pytest

from p2pcards import Move, new_game
from p2pcards.base.words import Words
from p2pcards.bots.process.faults import Silent, Supervisor
from p2pcards.bots.strategies import simple
from tests.arena.support import live_turn


@pytest.fixture
def turn():
    return live_turn(new_game("burn", seed=0), 0, seed=0)


def supervised():
    reports = []
    return Supervisor("mine", lambda kind, words: reports.append(str(words))), reports


def test_a_legal_answer_is_the_bots_own(turn):
    supervisor, reports = supervised()
    assert supervisor.decide(turn, turn.legal[3]) == (turn.moves[3], True)
    assert (supervisor.faults, reports) == (0, [])


def test_every_fault_costs_a_move_and_each_kind_is_reported_once(turn):
    supervisor, reports = supervised()
    for answer in ({"do": "wait"}, {"do": "pickup"}, {"do": "wait"}):
        assert supervisor.decide(turn, answer) == (simple(turn), False)
    assert (supervisor.faults, len(reports), supervisor.is_out) == (3, 2, False)


def test_a_program_that_can_answer_no_more_is_out(turn):
    supervisor, _ = supervised()
    assert supervisor.decide(turn, Silent(Words("Nothing."))) == (simple(turn), False)
    assert supervisor.is_out


def test_the_cards_are_checked_where_there_is_a_game_to_try_them_in(turn):
    answer = {"player": 0, "do": "arrange", "cards": ["2S"]}
    supervisor, _ = supervised()
    assert supervisor.decide(turn, answer) == (Move.from_json(answer), True)
    assert supervisor.decide(turn, answer, new_game("burn", seed=0)) == (simple(turn), False)


def test_one_line_of_code_is_one_fault_whatever_its_message_and_another_line_is_another(turn):
    supervisor, reports = supervised()
    for card, line in (("7S", 3), ("9H", 3), ("7S", 8)):
        traceback = f'Traceback:\n  File "bot.py", line {line}, in choose\nKeyError: {card}'
        supervisor.decide(turn, {"error": f"KeyError: {card}", "traceback": traceback})
    assert [report.splitlines()[2].split(", ")[1] for report in reports] == ["line 3", "line 8"]


def test_a_bot_with_ever_new_errors_does_not_flood_the_terminal(turn):
    supervisor, reports = supervised()
    for number in range(100):
        supervisor.decide(turn, {"error": number})
    assert (supervisor.faults, len(reports)) == (100, 20)

"""`join`, at real tables on loopback."""

import secrets
import signal

import pytest
import trio

from p2pcards import BadRules, IllegalMove, join
from p2pcards.bots.strategies import simple
from p2pcards.games.egyptian.game import Egyptian
from tests.whole.peers import Party


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as party:
        yield party


def opener(party, game, *arguments):
    options = ("--players", 2, "--pace", 0, "--max-moves", 80, "--port", 0, "--no-discovery")
    return party.start("Ann", game, *options, *arguments)


@pytest.mark.parametrize("game", ["burn", "egyptian"])
async def test_it_plays_a_game_with_the_command_and_knows_the_result(party, game):
    ann = opener(party, game)
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    with trio.fail_after(60):
        async with join(name="Bo", connect=ann.address) as seat:
            async for turn in seat:
                assert seat.places is None
                assert len(turn.history) == turn.seq
                assert turn.guess().view(turn.you) == turn.view
                assert [signal.getsignal(n) for n in (signal.SIGINT, signal.SIGTERM)] == handlers
                await seat.play(simple(turn))
    assert seat.places == ann.wait_for("result")["places"]
    assert ann.wait_for("start")["players"][turn.you] == "Bo"
    assert [(move["player"], move["do"]) for move in turn.history] == [
        (move["player"], move["do"]) for move in ann.moves[: turn.seq]
    ]
    assert (ann.finish(), ann.errors) == (0, "")


async def test_two_seats_of_one_program_find_each_other_and_keep_the_rules():
    table, seen = f"test-{secrets.token_hex(4)}", {}
    rules = {"marriage": True}

    async def sit(name):
        async with join("egyptian", name=name, table=table, players=2, rules=rules, pace=0) as seat:
            async for turn in seat:
                await seat.play(turn.legal[-1] if name == "Bo" else simple(turn))
        seen[name] = turn.rules, seat.places[turn.you]

    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(sit, "Ann")
            nursery.start_soon(sit, "Bo")
    settled = Egyptian.settle_rules(2, rules)
    assert seen == {"Ann": (settled, 1), "Bo": (settled, 2)}


async def test_a_seat_that_changes_its_view_changes_no_other_s():
    table, stocks = f"test-{secrets.token_hex(4)}", []

    async def sit(name):
        async with join("burn", name=name, table=table, players=2, pace=0) as seat:
            async for turn in seat:
                if turn.view["laying_out"]:
                    stocks.append(len(turn.view["stock"]))
                move = simple(turn)
                turn.view["stock"].clear()
                await seat.play(move)

    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(sit, "Ann")
            nursery.start_soon(sit, "Bo")
    assert set(stocks) == {34}


async def test_an_illegal_move_is_refused_at_once_and_another_may_be_tried(party):
    ann = opener(party, "burn")
    with trio.fail_after(60):
        async with join(name="Bo", connect=[ann.address]) as seat:
            with pytest.raises(RuntimeError, match="async for"):
                await seat.play({"do": "pickup"})
            turn = await anext(seat)
            held = turn.view["hands"][turn.you]["hand"]
            for wrong, why in [
                (None, "waiting for you"),
                ({"do": "stop"}, "not yours"),
                ({"do": "arrange", "cards": held[:2]}, "lay 3"),
                ("pickup", "is an object"),
            ]:
                with pytest.raises(IllegalMove, match=why):
                    await seat.play(wrong)
            unlisted = held[:3][::-1]
            await seat.play({"do": "arrange", "cards": unlisted})
            async for turn in seat:
                await seat.play(simple(turn))
    assert {"player": turn.you, "do": "arrange", "cards": unlisted} in ann.moves


async def test_an_error_in_the_block_comes_out_as_itself_and_a_bot_plays_on(party):
    ann = opener(party, "burn", "--stand-in", 0.1)
    with trio.fail_after(60), pytest.raises(KeyError):
        async with join(name="Bo", connect=ann.address) as seat:
            await seat.play((await anext(seat))["misspelt"])
    assert seat.places is None
    assert ann.wait_for("result")["mismatch"] is None


async def test_a_locked_table_refuses_it_with_an_error_that_names_no_flag(party):
    ann = opener(party, "burn", "--code", "open sesame")
    with trio.fail_after(60), pytest.raises(ConnectionError, match="code") as refusal:
        async with join(name="Bo", connect=ann.address) as seat:
            await anext(seat)
    assert "--" not in str(refusal.value)


async def test_the_interface_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("P2PCARDS_INTERFACE", "no-such-device")
    with pytest.raises(ValueError, match="no-such-device"):
        await join().__aenter__()


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"game": "poker"}, BadRules),
        ({"rules": {"marriage": True}}, BadRules),
        ({"players": 1}, BadRules),
        ({"players": "2"}, ValueError),
        ({"pace": 0.7}, ValueError),
        ({"pace": -1}, ValueError),
        ({"table": " "}, ValueError),
    ],
)
async def test_a_bad_argument_is_refused_before_anyone_is_seated(arguments, error):
    with pytest.raises(error):
        await join(**arguments).__aenter__()

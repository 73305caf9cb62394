"""What somebody chose beats what nobody chose. If both chose, the opener is asked."""

import pytest

from p2pcards.table.core import commands, events
from p2pcards_cli.console import language_for
from p2pcards_protocol.lobby import Options, Wish
from tests.sim.world import World
from tests.table.lobby.test_lobby import gather, lobby, notices
from tests.table.lobby.test_score import QUICK, play

PARTY = {"game": "egyptian", "rules": {"tens": True}, "bots": ("hard",), "first_to": 10}


@pytest.mark.parametrize("first", ["guest", "screen"])
@pytest.mark.parametrize("role", ["person", "bot"])
def test_a_table_where_nobody_chose_takes_all_that_a_late_comer_asks_for(first, role):
    world = World()
    early = world.add("Early", "person" if first == "guest" else "watcher").start()
    early.submit(commands.AllowHosting())
    world.run(30)
    late = world.add("Late", role, **PARTY).start()
    world.run(1)
    assert (lobby(early).lobby.options, lobby(early).lobby.wishes) == (Options(**PARTY), ())
    assert notices(late) == []


@pytest.mark.parametrize("granted", [False, True])
def test_only_the_opener_settles_an_option_that_both_chose(granted):
    world = World()
    (ann,) = gather(world, "Ann", pace_ms=300, bots=("easy",))
    wish = {"pace_ms": 100, "bots": ("hard",), "max_moves": 50}
    (bo,) = gather(world, "Bo", **wish)
    assert notices(bo) == [
        "You asked for --bots 1 (hard), but this table has 1 (easy).",
        "You asked for --pace 100, but this table has 300.",
    ]
    bo.submit(commands.AnswerWish(bo.key, True))
    world.run(1)
    assert lobby(ann).lobby.wishes == (Wish(bo.key, Options(**wish)),)
    ann.submit(commands.AnswerWish(bo.key, granted))
    world.run(1)
    kept = {} if granted else {"pace_ms": 300, "bots": ("easy",)}
    assert (lobby(bo).lobby.options, lobby(bo).lobby.wishes) == (Options(**wish | kept), ())


@pytest.mark.parametrize("chosen", [{"game": "burn"}, {"rules": {"blind": 4}}])
@pytest.mark.parametrize("granted", [False, True])
def test_one_who_named_another_game_is_not_dealt_to_until_the_opener_answers(chosen, granted):
    world = World()
    (ann,) = gather(world, "Ann", players=2, **chosen)
    (bo,) = gather(world, "Bo", game="egyptian")
    world.run(10)
    assert str(lobby(bo).waiting) == "Waiting for Ann to say which game it will be."
    ann.submit(commands.AnswerWish(bo.key, granted))
    world.run(3)
    assert [start.game for start in bo.seen(events.GameStarted)] == ["egyptian"] * granted
    assert ("plays burn, not egyptian" in str(bo.refusal)) != granted


def test_after_a_game_the_defaults_are_the_tables_choice_too():
    world = World()
    ann, bo = gather(world, "Ann", "Bo", **QUICK)
    play(ann, bo)
    (cy,) = gather(world, "Cy", game="egyptian")
    assert (lobby(ann).game, [wish.key for wish in lobby(ann).lobby.wishes]) == ("burn", [cy.key])
    cy.crash()
    world.run(1)
    assert lobby(ann).lobby.wishes == ()


@pytest.mark.parametrize(("opener", "late"), [("person", "bot"), ("bot", "person"), ("bot", "bot")])
def test_nobody_is_asked_for_a_script_so_another_game_is_refused_with_a_hint(opener, late):
    world = World()
    ann = world.add("Ann", opener, game="burn", players=3).start()
    world.run(2)
    bo = world.add("Bo", late, game="egyptian").start()
    world.run(2)
    assert "plays burn, not egyptian" in str(bo.refusal)
    assert "--table" in language_for("en").say(bo.refusal)
    assert (ann.refusal, lobby(ann).game) == (None, "burn")


def test_a_game_under_way_turns_away_one_who_named_another():
    world = World()
    (ann,) = gather(world, "Ann", bots=("easy",), players=2)
    (bo,) = gather(world, "Bo", game="egyptian")
    assert ann.match
    assert "plays burn, not egyptian" in str(bo.refusal)

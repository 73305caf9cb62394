"""What keeps an evening going between games: who plays, by what name, and who runs the table."""

import pytest

from p2pcards.table.core import commands, events
from p2pcards.table.lobby.seating import COUNTDOWN_S
from p2pcards_protocol.lobby import DealNow, HandOn, LetBack, Options, Remove
from tests.sim.world import World
from tests.table.lobby.test_lobby import gather, host_of, lobby, notices


def get_ready(*machines):
    for machine in machines:
        machine.submit(commands.SetReady(True))


def change(opener, **options):
    game = options.pop("game", lobby(opener).game)
    opener.submit(commands.SetGame(game))
    for key, value in options.pop("rules", {}).items():
        opener.submit(commands.SetRule(game, key, value))
    for key, value in options.items():
        opener.submit(commands.SetOption(key, value))
    opener.world.run(0.1)


def seated(machine):
    return {seat.name for seat in machine.match.signed.terms.seats}


def member(machine, name):
    return next(one for one in lobby(machine).lobby.members if one.name == name)


def test_a_player_sits_one_game_out_and_plays_the_next():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy", max_moves=2)
    ann.submit(commands.SetWatching(True))
    get_ready(bo, cy)
    world.until(lambda: ann.seen(events.GameEnded))
    assert ann.seen(events.GameStarted)[0].you is None

    ann.submit(commands.SetWatching(False))
    world.run(0.5)
    get_ready(ann, bo, cy)
    world.until(lambda: ann.match)
    assert seated(ann) == {"Ann", "Bo", "Cy"}


def test_only_the_opener_deals_without_the_idle_who_then_watch():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy")
    get_ready(ann, bo)
    bo.submit(DealNow())
    world.run(5)
    assert ann.match is None
    ann.submit(DealNow())
    world.until(lambda: cy.seen(events.GameStarted))
    assert (seated(cy), cy.seen(events.GameStarted)[0].you) == ({"Ann", "Bo"}, None)


def test_one_who_was_left_out_gets_in_by_being_ready_before_the_deal():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy")
    get_ready(ann, bo)
    ann.submit(DealNow())
    world.run(1)
    get_ready(cy)
    world.until(lambda: ann.match)
    assert seated(ann) == {"Ann", "Bo", "Cy"}


def test_everyone_is_told_the_countdown_and_an_arrival_stops_it():
    world = World()
    ann, bo = gather(world, "Ann", "Bo")
    get_ready(ann, bo)
    world.run(0.1)
    assert lobby(bo).deal_in_s == pytest.approx(COUNTDOWN_S, abs=0.1)
    gather(world, "Cy")
    world.run(5)
    assert (ann.match, lobby(bo).deal_in_s) == (None, None)


@pytest.mark.parametrize("options", [{"pace_ms": 0}, {"players": 2}])
def test_there_is_no_countdown_with_no_pace_or_a_set_number_of_players(options):
    world = World()
    (ann,) = gather(world, "Ann", **options)
    bo = world.add("Bo").start()
    world.until(lambda: bo.seen(events.LobbyShown))
    get_ready(ann, bo)
    assert world.until(lambda: ann.match) < 0.1


@pytest.mark.parametrize("new", [{"game": "egyptian"}, {"rules": {"blind": 4}}, {"minutes": 5.0}])
def test_a_change_to_what_is_played_takes_ready_back_even_if_it_crosses_the_word(new):
    world = World()
    ann, bo = gather(world, "Ann", "Bo", pace_ms=0)
    world.network.set_link(ann, bo, 0.3)
    get_ready(bo)
    change(ann, **new)
    get_ready(ann)
    world.run(5)
    assert (ann.match, member(bo, "Bo").ready) == (None, False)
    get_ready(bo)
    world.until(lambda: bo.match)


@pytest.mark.parametrize("sleeper", [0, 1])
@pytest.mark.parametrize("clock_stops", [False, True])
def test_a_closed_lid_costs_neither_the_game_nor_the_table(sleeper, clock_stops):
    world = World()
    machines = gather(world, "Ann", "Bo", "Cy", game="egyptian")
    get_ready(*(machine for machine in machines if machine is not machines[sleeper]))
    machines[sleeper].sleep(20, clock_stops)
    world.run(15)
    assert str(lobby(machines[2]).waiting) == f"Waiting for {machines[sleeper].name} to come back."
    world.run(10)
    assert {lobby(machine).opener for machine in machines} == {machines[0].key}
    get_ready(machines[sleeper])
    world.until(lambda: all(machine.match for machine in machines))
    assert seated(machines[0]) == {"Ann", "Bo", "Cy"}
    assert machines[0].match.signed.terms.game == "egyptian"


@pytest.mark.parametrize("seed", range(4))
def test_at_a_table_of_two_the_one_who_slept_does_not_undo_a_change(seed):
    world = World(seed)
    ann, bo = gather(world, "Ann", "Bo", pace_ms=500)
    bo.sleep(20)
    world.run(15)
    ann.submit(commands.SetOption("pace_ms", 300))
    world.run(15)
    assert (host_of(bo), lobby(bo).lobby.options.pace_ms) == ("Ann", 300)


def test_a_lid_that_stays_closed_is_waited_for_only_so_long():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy", stand_in_s=10.0, pace_ms=0)
    cy.crash()
    get_ready(ann, bo)
    assert 10 <= world.until(lambda: ann.match) < 12


def test_one_who_says_goodbye_is_not_waited_for():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy", pace_ms=0)
    cy.submit(commands.LeaveTable())
    get_ready(ann, bo)
    assert world.until(lambda: ann.match) < 0.5


def test_the_table_is_handed_on_and_the_host_stays():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy")
    bo.submit(HandOn("Bo"))
    ann.submit(HandOn("Cy"))
    world.run(2)
    assert (lobby(bo).opener, host_of(bo)) == (cy.key, "Ann")
    change(ann, pace_ms=100)
    change(cy, quicken=True)
    assert lobby(bo).lobby.options == Options(quicken=True)


def test_each_game_keeps_its_house_rules_when_the_table_switches_away_and_back():
    world = World()
    (ann,) = gather(world, "Ann", rules={"blind": 5})
    change(ann, game="egyptian", rules={})
    change(ann, rules={"decks": 3})
    change(ann, game="burn", rules={})
    assert lobby(ann).lobby.options.rules == {"blind": 5}
    change(ann, game="egyptian", rules={})
    assert lobby(ann).lobby.options.rules == {"decks": 3}


def test_one_who_was_removed_can_be_let_back():
    world = World()
    ann, bo = gather(world, "Ann", "Bo")
    ann.submit(Remove("Bo"))
    world.until(lambda: bo.refusal)
    assert [removed.name for removed in lobby(ann).lobby.removed_names] == ["Bo"]
    ann.submit(LetBack("Bo"))
    bo.start()
    world.run(2)
    assert [seat.name for seat in lobby(bo).seats] == ["Ann", "Bo"]


def names(machine):
    return [one.name for one in lobby(machine).lobby.members]


def test_whoever_asks_for_a_name_that_is_taken_gets_the_suffix_and_may_ask_again():
    world = World()
    ann, dee = gather(world, "Ann", "Dee")
    for _ in range(2):
        ann.submit(commands.Rename("dee"))
        world.run(1)
        assert names(dee) == ["dee 2", "Dee"]
    assert notices(ann) == ["Somebody here is called dee already, so you are dee 2."] * 2
    dee.submit(commands.Rename("Di"))
    world.run(1)
    assert (names(dee), notices(dee)) == (["dee 2", "Di"], [])
    ann.submit(commands.Rename("Dee"))
    world.run(1)
    assert names(dee) == ["Dee", "Di"]


@pytest.mark.parametrize("command", [commands.SetWatching, commands.SetAway])
@pytest.mark.parametrize("scripts", [0, 2])
def test_bots_wait_while_the_only_person_watches_or_their_phone_sleeps(command, scripts):
    world = World()
    (ann,) = gather(world, "Ann", bots=("easy",) * (2 - scripts), stand_in_s=1.0)
    for number in range(scripts):
        world.add(f"Script {number}", "bot").start()
    ann.submit(command(True))
    world.run(20)
    assert ann.seen(events.GameStarted) == []
    assert str(lobby(ann).waiting) == "Waiting for a person to take a seat."
    ann.submit(command(False))
    get_ready(ann)
    world.until(lambda: ann.match)


def test_a_healthy_peer_hosts_when_the_openers_disk_is_full_and_nothing_is_marked():
    world = World()
    (ann,) = gather(world, "Ann", players=2, max_moves=6)
    ann.is_disk_full = True
    (bo,) = gather(world, "Bo")
    world.until(lambda: ann.seen(events.GameEnded) and bo.seen(events.GameEnded), within_s=10)
    assert (host_of(ann), ann.seen(events.GameCalledOff)) == ("Bo", [])
    assert "called_off" not in bo.seen(events.GameEnded)[0].record.text()


def test_with_too_few_working_disks_all_are_told_why_until_there_is_room():
    world = World()
    for name in ("Ann", "Bo", "Cy"):
        world.add(name, players=3).start().is_disk_full = name != "Cy"
    world.run(10)
    for machine in world.machines:
        assert lobby(machine).blocked
        assert "is full or stuck" in str(lobby(machine).waiting)
        assert not machine.seen(events.GameCalledOff)
    world.machines[0].is_disk_full = False
    world.until(lambda: all(machine.seen(events.TurnShown) for machine in world.machines))

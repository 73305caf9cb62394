from itertools import combinations

import pytest

from p2pcards import new_record
from p2pcards.games.records import Record
from p2pcards.table.core import commands, events
from p2pcards.table.core.options import pack_saved
from p2pcards.table.lobby.seating import COUNTDOWN_S
from p2pcards_cli.console import language_for
from p2pcards_protocol.lobby import AddBot, Options, Remove
from tests.sim.world import World


def lobby(machine):
    return machine.seen(events.LobbyShown)[-1]


def host_of(machine):
    return machine.seen(events.HostSettled)[-1].name


def notices(machine):
    return [language_for("en").say(notice.words) for notice in machine.seen(events.Notice)]


def gather(world, *names, **options):
    """They come one by one, so the first opens the table."""
    for name in names:
        world.add(name, **options).start()
        world.run(1.5)
        options = {}
    return world.machines[-len(names) :]


@pytest.mark.parametrize("seed", range(8))
def test_peers_that_start_together_have_one_host_and_one_game(seed):
    world = World(seed)
    for number in range(6):
        machine = world.add(f"P{number}", players=6)
        world.call_in(world.rng.uniform(0, 0.05), machine.start)
    for machine in world.machines:
        world.network.isolate(machine)
    world.call_in(0.5, world.network.heal)  # each has opened a lobby of its own by then
    world.until(lambda: all(machine.match for machine in world.machines), within_s=2)
    assert len({machine.match.id for machine in world.machines}) == 1
    assert len({host_of(machine) for machine in world.machines}) == 1


@pytest.mark.parametrize("seed", range(40))
def test_rival_lobbies_do_not_trade_their_guests_for_ever(seed):
    world = World(seed)
    machines = [world.add(f"P{number}", players=5).start() for number in range(5)]
    for a, b in combinations(machines, 2):
        world.network.set_link(a, b, *world.rng.choices([0.001, 0.005, 0.02], k=2))
    world.until(lambda: all(machine.match for machine in machines), within_s=1)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("apart_s", [0, 5])
def test_when_lobbies_merge_a_choice_beats_a_default(seed, apart_s):
    world = World(seed)
    ann = world.add("Ann", game="egyptian").start()
    bo = world.add("Bo", pace_ms=200, rules={"decks": 2}).start()
    world.network.isolate(ann)
    world.run(apart_s)
    world.network.heal()
    world.run(3)
    merged = Options(game="egyptian", pace_ms=200, rules={"decks": 2})
    assert lobby(ann).lobby.options == lobby(bo).lobby.options == merged


def test_a_table_that_has_stood_outranks_one_just_opened():
    for seed in range(6):
        world = World(seed)
        (ann,) = gather(world, "Ann", pace_ms=300)
        bo = world.add("Bo", pace_ms=100).start()
        world.network.isolate(bo)
        world.run(0.6)
        world.network.heal()
        world.run(1)
        assert (host_of(ann), host_of(bo), lobby(bo).lobby.options.pace_ms) == ("Ann", "Ann", 300)


def test_a_second_peer_with_a_name_gets_a_suffix():
    world = World()
    *_, last = gather(world, "Ann", "ann", "Ann", "Bot 1", bots=("easy",))
    assert [seat.name for seat in lobby(last).seats] == ["Ann", "ann 2", "Ann 3", "Bot 1", "Bot 2"]


def test_people_are_dealt_to_when_all_are_ready():
    world = World()
    ann, bo = gather(world, "Ann", "Bo")
    ann.submit(commands.SetReady(True))
    world.run(5)
    assert str(lobby(ann).waiting) == "Waiting for Bo to be ready."
    bo.submit(commands.SetReady(True))
    assert COUNTDOWN_S <= world.until(lambda: ann.match and bo.match) < COUNTDOWN_S + 0.1


def test_bots_alone_wait_a_few_seconds_for_others():
    world = World()
    first, second = (world.add(name, "bot", games=1).start() for name in ("One", "Two"))
    world.run(2)
    third = world.add("Three", "bot", games=1).start()
    world.until(lambda: first.match and second.match and third.match)
    assert len(first.match.signed.terms.seats) == 3


def test_too_few_decks_are_refused_in_the_lobby_with_the_number_needed():
    world = World()
    ann, _ = gather(world, "Ann", "Bo", rules={"decks": 1}, bots=("easy",) * 7)
    for machine in world.machines:
        machine.submit(commands.SetReady(True))
    world.run(5)
    assert ann.match is None
    assert lobby(ann).blocked
    assert "9 players need 2 decks" in str(lobby(ann).waiting)
    ann.submit(commands.SetRule("burn", "decks", None))
    world.run(0.1)
    for machine in world.machines:
        machine.submit(commands.SetReady(True))
    world.until(lambda: ann.match)
    assert ann.match.signed.rules["decks"] == 2


def test_only_the_opener_changes_the_game_or_removes_a_player():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy")
    for asker, game, is_cy_here in (bo, "burn", True), (ann, "egyptian", False):
        asker.submit(commands.SetGame("egyptian"))
        asker.submit(Remove("Cy"))
        world.run(1)
        assert (lobby(bo).game, cy.table is not None) == (game, is_cy_here)
    cy.start()
    world.run(1)
    assert "removed" in str(cy.refusal)


def test_changes_that_are_sent_before_the_lobby_has_answered_all_hold():
    world = World()
    ann, bo = gather(world, "Ann", "Bo")
    ann.submit(AddBot("easy"))
    ann.submit(commands.SetOption("pace_ms", 300))
    bo.submit(AddBot("hard"))
    ann.submit(commands.SetRule("burn", "blind", 4))
    ann.submit(commands.SetLevel("Bot 1", "medium"))
    world.run(1)
    assert lobby(bo).lobby.options == Options(
        rules={"blind": 4}, bots=("medium", "hard"), pace_ms=300, bot_names=("Bot 1", "Bot 2")
    )


@pytest.mark.parametrize(
    "change",
    [
        commands.SetOption("pace_ms", 60_001),
        commands.SetOption("quicken", 2),
        commands.SetRule("egyptian", "decks", 2),
        commands.SetRule("burn", "tens", True),
    ],
)
def test_a_change_that_does_not_fit_the_lobby_changes_nothing(change):
    world = World()
    ann, bo = gather(world, "Ann", "Bo")
    ann.submit(change)
    world.run(1)
    assert lobby(bo).lobby.options == Options()


def test_anyone_adds_and_removes_bots():
    world = World()
    ann, bo = gather(world, "Ann", "Bo")
    for message in AddBot("easy"), AddBot("hard"), Remove("Bot 1"):
        bo.submit(message)
    world.run(1)
    assert [seat.level for seat in lobby(ann).seats] == [None, None, "hard"]


def test_the_lobby_outlives_its_host_with_its_options():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy", game="egyptian", pace_ms=300)
    ann.crash()
    assert world.until(lambda: host_of(bo) == host_of(cy) == "Bo") < 0.1
    assert lobby(cy).lobby.options == Options(game="egyptian", pace_ms=300)
    world.until(lambda: lobby(cy).opener == bo.key, within_s=32)


def test_the_lobby_shows_each_links_delay():
    world = World()
    ann, bo = world.add("Ann").start(), world.add("Bo")
    world.network.set_link(ann, bo, 0.03, 0.01)
    world.call_in(1, bo.start)
    world.run(4)
    assert [member.delay_ms for member in lobby(bo).lobby.members] == [None, 40]


@pytest.mark.parametrize("seed", range(4))
def test_a_host_that_cannot_reach_a_peer_hands_the_lobby_to_one_that_can(seed):
    world = World(seed)
    ann, bo = gather(world, "Ann", "Bo", players=3, max_moves=10)
    cy = world.add("Cy").start()
    world.network.cut([ann], [cy])
    world.until(lambda: all(machine.seen(events.GameEnded) for machine in (ann, bo, cy)))
    assert {host_of(machine) for machine in (ann, bo, cy)} == {"Bo"}


def test_a_late_comer_watches_and_is_seated_next_with_scores_kept():
    world = World()
    ann, bo = world.seat(2, max_moves=30)
    terms = [machine.match.log.term for machine in (ann, bo)]
    cy = world.add("Cy").start()
    world.until(lambda: cy.seen(events.TurnShown))
    assert cy.seen(events.GameStarted)[0].you is None
    assert [machine.match.log.term for machine in (ann, bo)] == terms
    hands = cy.seen(events.TurnShown)[0].view["hands"]
    assert {card for hand in hands for card in hand["hand"]} == {None}

    world.until(lambda: cy.seen(events.GameEnded))
    world.run(2)
    assert ann.match is None  # people choose whether to play again
    assert [score.games for score in lobby(cy).lobby.scores] == [1, 1]
    for machine in world.machines:
        machine.submit(commands.SetReady(True))
    world.until(lambda: len(cy.seen(events.GameStarted)) == 2)
    assert cy.seen(events.GameStarted)[1].you is not None


def test_bots_play_their_games_with_the_lead_moving_on_and_then_leave():
    world = World()
    bots = [world.add(f"B{n}", "bot", games=3, players=3, max_moves=8).start() for n in range(3)]
    world.until(lambda: not any(bot.table for bot in bots))
    assert len({started.seats[0].name for started in bots[0].seen(events.GameStarted)}) == 3
    assert [(len(bot.seen(events.GameEnded)), bot.journal) for bot in bots] == [(3, [])] * 3


def test_more_peers_than_players_leaves_the_rest_watching():
    world = World()
    for name in "Ann", "Bo", "Cy":
        world.add(name, players=2).start()
    world.until(lambda: all(machine.seen(events.GameStarted) for machine in world.machines))
    seats = [machine.seen(events.GameStarted)[0].you for machine in world.machines]
    assert sorted(seats, key=str) == [0, 1, None]


def test_a_watcher_opens_no_table():
    world = World()
    watcher = world.add("Eye", "watcher").start()
    world.run(10)
    assert watcher.events == []
    gather(world, "Ann")
    assert [seat.name for seat in lobby(watcher).seats] == ["Ann"]


def saved_game(names):
    record = new_record("egyptian", names, seed=5)
    game, moves = record.start(), []
    for _ in range(2):
        moves.append(game.legal(game.turn)[0])
        game.apply(moves[-1])
    return Record(record.game, record.players, record.rules, record.deck, tuple(moves))


def test_a_saved_game_seats_peers_by_name_then_the_rest_then_bots():
    world = World()
    saved = saved_game(["Zed", "Yan", "Ann"])
    options = {"saved": pack_saved(saved), "game": "egyptian", "max_moves": 6, "bots": ("easy",)}
    _, bo = gather(world, "Ann", "Bo", **options)
    world.until(lambda: bo.seen(events.GameEnded))
    record = bo.seen(events.GameEnded)[0].record
    assert (record.players, record.deck) == (("Bo", "Bot 1", "Ann"), saved.deck)
    assert (record.moves[:2], len(record.moves), record.moves[-1].do) == (saved.moves, 7, "stop")
    assert [move.seq for move in bo.seen(events.MoveMade)] == [1, 2, 3, 4, 5, 6, 7]
    assert "This game goes on from a record, so its deal is known." in notices(bo)
    world.run(1)
    assert lobby(bo).lobby.options.saved is None


def test_late_bots_for_whom_there_are_no_cards_watch():
    world = World()
    options = {"players": 4, "rules": {"decks": 1}, "max_moves": 30}
    first = [world.add(f"B{n}", "bot", games=2, **options).start() for n in range(4)]
    world.until(lambda: first[0].match)
    for name in "Late", "Later":
        world.add(name, "bot", games=1).start()
    world.until(lambda: first[0].table is None)
    assert [len(started.seats) for started in first[0].seen(events.GameStarted)] == [4, 5]


def test_a_far_watcher_in_the_lobby_misses_no_game_however_short():
    world = World()
    (ann,) = gather(world, "Ann", players=2, max_moves=0, pace_ms=0)
    watcher = world.add("Eye", "watcher", games=1)
    world.network.set_link(ann, watcher, 0.1)
    watcher.start()
    world.run(1)
    gather(world, "Bo")
    assert len(watcher.seen(events.GameEnded)) == 1


def test_a_rule_that_a_merged_game_does_not_have_is_not_dropped_in_silence():
    world = World()
    (bo,) = gather(world, "Bo", game="egyptian")
    (ann,) = gather(world, "Ann", rules={"blind": 4})
    assert lobby(bo).game == "egyptian"
    assert notices(ann) == ["You asked for --rule blind 4, but this table has -."]

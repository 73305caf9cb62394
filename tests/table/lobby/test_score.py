"""The evening's score is the sum of stored results, whatever happens between games."""

from dataclasses import replace as replace_field

import pytest
from msgspec.structs import replace

from p2pcards import new_record
from p2pcards.games.race_notes import races_in
from p2pcards.table.core import commands, events
from p2pcards.table.core.options import pack_saved
from p2pcards.table.deal.proof import check_deal
from p2pcards.table.lobby.awards import AwardJudge
from p2pcards.table.lobby.scorekeeper import IDLE_S
from p2pcards.table.lobby.scores import scored, with_result
from p2pcards_protocol.lobby import Evening, Lobby, Options, Score
from p2pcards_protocol.shuffle import Seat
from tests.sim.evenings import score_of
from tests.sim.world import World
from tests.table.lobby.test_evening import change, get_ready
from tests.table.lobby.test_lobby import gather, lobby

QUICK = {"pace_ms": 0, "max_moves": 12, "stand_in_s": 1.0}


def play(*machines):
    world, before = machines[0].world, len(machines[0].seen(events.GameEnded))
    get_ready(*machines)
    world.until(lambda: len(machines[0].seen(events.GameEnded)) > before)
    world.run(1.5)
    return machines[0].seen(events.GameEnded)[-1].record


def score(machine):
    return {one.key or one.name: (one.points, one.games) for one in lobby(machine).lobby.scores}


def games(machine):
    return {one.name: one.games for one in lobby(machine).lobby.scores}


def restart(*machines, **options):
    for machine in machines:
        machine.crash()
    for machine in machines:
        machine.options = Options(**options)
        machine.start()
        machine.world.run(1)
    machines[0].world.run(2)


def let_hours_pass(*machines):
    for machine in machines:
        machine.wall_offset_s += IDLE_S + 1


def laptop_and_phones(world):
    """A laptop that only serves. Mei runs the table, and has chosen its rules and a bot."""
    laptop = world.add("Laptop", "watcher")
    zed, mei = world.add("Zed"), world.add("Mei")
    zed.via = mei.via = laptop
    for machine in (laptop, mei, zed):
        machine.start()
        world.run(1)
    change(mei, game="egyptian", rules={"tens": True}, pace_ms=0, minutes=0.02, first_to=50)
    mei.submit(commands.AddBot("hard"))
    world.run(0.1)
    return laptop, zed, mei


def test_the_only_laptop_restarts_and_the_phones_come_back_to_all_as_it_was():
    laptop, zed, mei = laptop_and_phones(World())
    records = [play(mei, zed), play(mei, zed)]
    before = lobby(zed).lobby
    for _ in range(2):
        restart(laptop, zed, mei)
        after = lobby(zed)
        assert (after.lobby.options, after.lobby.played) == (before.options, 2)
        assert (after.opener, score(zed)) == (mei.key, score_of(records))
    records.append(play(mei, zed))
    assert score(mei) == score_of(records)


def test_a_command_that_names_a_game_gets_that_table_and_the_score_goes_on():
    (ann,) = gather(World(), "Ann", bots=("easy",), rules={"blind": 4}, **QUICK)
    record = play(ann)
    restart(ann, game="egyptian")
    assert (lobby(ann).lobby.options, score(ann)) == (Options("egyptian"), score_of([record]))


@pytest.mark.parametrize("is_late", [False, True])
def test_a_guests_command_beats_the_stored_table_only_if_they_start_together(is_late):
    ann, bo = gather(world := World(), "Ann", "Bo", bots=("easy",), **QUICK)
    record = play(ann, bo)
    bo.crash()
    restart(ann)
    world.run(10 * is_late)
    restart(bo, pace_ms=100)
    table = lobby(ann).lobby
    assert (table.options.bots, len(table.wishes)) == ((("easy",), 1) if is_late else (None, 0))
    assert score(bo) == score_of([record])


def test_a_laptop_that_comes_back_to_a_newcomers_empty_lobby_brings_its_evening():
    world = World()
    (ann,) = gather(world, "Ann", bots=("easy",), **QUICK)
    record = play(ann)
    ann.crash()
    (bo,) = gather(world, "Bo")
    restart(ann)
    assert (score(bo), lobby(bo).lobby.options.bots) == (score_of([record]), ("easy",))


def test_scripts_alone_start_afresh_even_with_a_watcher_who_stays():
    world = World()
    scripts = [world.add(name, "bot", 1, players=2, **QUICK).start() for name in ("One", "Two")]
    watcher = world.add("Eye", "watcher").start()
    world.until(lambda: watcher.seen(events.GameEnded))
    restart(watcher, *scripts, players=3)
    assert score(watcher) == {}
    assert [machine.evening for machine in world.machines] == [None] * 3


@pytest.mark.parametrize("is_running", [False, True])
def test_eight_hours_with_no_game_end_an_evening(is_running):
    ann, bo = gather(World(), "Ann", "Bo", **QUICK)
    play(ann, bo)
    let_hours_pass(ann, bo)
    ann.world.run(3) if is_running else restart(ann, bo)
    assert (score(bo), lobby(bo).lobby.options.pace_ms) == ({}, 0 if is_running else None)


def test_a_laptop_that_slept_for_hours_does_not_end_the_evening_of_those_who_played_on():
    world = World()
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy", **QUICK)
    records = [play(ann, bo, cy)]
    world.network.isolate(ann)
    let_hours_pass(ann)
    world.run(10)
    records.append(play(bo, cy))
    world.network.heal()
    world.run(5)
    assert score(ann) == score(bo) == score_of(records)


@pytest.mark.parametrize("seed", range(4))
def test_one_who_is_cut_off_and_gives_up_gets_the_points_of_the_game_that_went_on(seed):
    world = World(seed)
    ann, bo, cy = gather(world, "Ann", "Bo", "Cy", **QUICK)
    get_ready(ann, bo, cy)
    world.until(lambda: cy.seen(events.MoveMade))
    world.network.isolate(cy)
    world.until(lambda: cy.match.is_stuck)
    cy.submit(commands.GiveUpGame())
    world.until(lambda: ann.seen(events.GameEnded))
    world.run(45)
    world.network.heal()
    world.run(5)
    assert score(ann) == score(cy) == score_of([ann.seen(events.GameEnded)[0].record])


def split(world, **options):
    machines = gather(world, "Ann", "Bo", "Cy", "Di", **QUICK, **options)
    world.network.isolate(*machines[:2])
    world.run(10)
    return machines


def heal(world):
    world.network.heal()
    world.run(5)


def test_the_games_of_both_sides_of_a_split_count_and_every_laptop_stores_them():
    ann, bo, cy, di = split(world := World())
    records = [play(ann, bo), play(cy, di), play(cy, di)]
    heal(world)
    assert score(ann) == score(di) == score_of(records)
    for machine in (ann, cy, di):
        machine.crash()
    restart(bo)
    (ed,) = gather(world, "Ed")
    assert score(bo) == score_of(records)
    assert len(ed.evening.results) == 3


def test_a_game_played_on_from_a_record_is_handed_over_too():
    saved = pack_saved(new_record("burn", ["Ann", "Bo"], seed=1))
    world = World()
    ann, bo = gather(world, "Ann", "Bo", saved=saved, **QUICK)
    ann.seen(events.GameEnded) or play(ann, bo)
    (cy,) = gather(world, "Cy")
    ann.crash(), bo.crash()
    restart(cy)
    assert games(cy) == {"Ann": 1, "Bo": 1}


def test_both_sides_of_a_split_may_win_the_evening_and_then_share_the_next():
    ann, bo, cy, di = split(world := World(), first_to=1)
    for side in (ann, bo), (cy, di):
        while not side[0].seen(events.EveningWon):
            play(*side)
    (one,), (other,) = ann.seen(events.EveningWon), cy.seen(events.EveningWon)
    assert (one.evening, one.winner != other.winner) == (other.evening, True)
    heal(world)
    assert lobby(ann).lobby.evening.number == 1
    assert score_of([play(ann, bo, cy, di)]) == score(ann)


@pytest.mark.parametrize("older_plays", [1, 3])
def test_lobbies_with_different_evenings_go_on_with_the_older(older_plays):
    world = World()
    ann, bo, cy, di = (world.add(name, **QUICK) for name in ("Ann", "Bo", "Cy", "Di"))
    world.network.isolate(ann, bo)
    restart(ann, bo, **QUICK)
    world.run(100)
    restart(cy, di, **QUICK)
    records = [play(ann, bo) for _ in range(older_plays)]
    play(cy, di), play(cy, di)
    heal(world)
    assert score(di) == score_of(records)


def test_an_afternoon_against_bots_gives_way_to_a_party_which_learns_nothing_of_it():
    world = World()
    (ann,) = gather(world, "Ann", bots=("easy",), **QUICK)
    afternoon = check_deal(play(ann)).id
    ann.crash()
    world.run(100)
    bo, cy = gather(world, "Bo", "Cy", **QUICK)
    record = play(bo, cy)
    world.wiretaps.append(lambda *sent: heard.append(repr(sent[2])))
    heard = []
    restart(ann)
    assert (score(ann), lobby(bo).lobby.options.bots) == (score_of([record]), None)
    assert not any(repr(afternoon) in message for message in heard)


def test_one_who_left_early_does_not_bring_back_an_evening_that_was_ended():
    ann, bo = gather(World(), "Ann", "Bo", **QUICK)
    play(ann, bo)
    bo.crash()
    ann.submit(commands.EndEvening())
    ann.world.run(1)
    restart(ann, bo)
    assert score(ann) == score(bo) == {}


def with_no_signature(record):
    note = record.lines[-1]
    return (*record.lines[:-1], note | {"signatures": note["signatures"][:1]})


def cut_short(record):
    return (*record.moves[:2], record.lines[-1])


@pytest.mark.parametrize("spoil", [with_no_signature, cut_short])
def test_a_result_is_not_taken_without_a_record_that_proves_it(spoil):
    (ann, bo) = gather(world := World(), "Ann", "Bo", **QUICK)
    record = play(ann, bo)
    bo.crash()
    ann.kept = {check_deal(record).id: replace_field(record, lines=spoil(record))}
    restart(ann)
    (cy,) = gather(world, "Cy")
    ann.crash()
    world.run(3)
    assert (score(cy), cy.evening_records) == ({}, {})


def test_a_result_of_another_evening_is_not_taken_for_this_one():
    (ann, bo) = gather(world := World(), "Ann", "Bo", **QUICK)
    play(ann, bo)
    bo.crash()
    ann.evening = replace(ann.evening, evening=replace(ann.evening.evening, number=1))
    restart(ann)
    (cy,) = gather(world, "Cy")
    assert (games(ann), cy.evening_records) == ({"Ann": 1, "Bo": 1}, {})


def with_a_leader(world):
    ann, bo = gather(world, "Ann", "Bo", **QUICK)
    while len({points for points, _ in score(ann).values()}) < 2:
        play(ann, bo)
    return ann, bo, max(lobby(ann).lobby.scores, key=lambda one: one.points)


def test_a_goal_that_is_stepped_past_the_leaders_points_ends_nothing():
    ann, bo, leader = with_a_leader(World())
    played = lobby(bo).lobby.played
    for goal in (leader.points, 50):
        change(ann, first_to=goal)
        assert lobby(bo).winner is None
    play(ann, bo)
    assert (bo.seen(events.EveningWon), lobby(bo).lobby.played) == ([], played + 1)


@pytest.mark.parametrize("is_won", [False, True])
def test_only_the_opener_ends_the_evening_and_a_leader_at_the_goal_wins_it(is_won):
    ann, bo, leader = with_a_leader(world := World())
    change(ann, first_to=leader.points if is_won else 50)
    bo.submit(commands.EndEvening())
    world.run(2)
    assert lobby(bo).lobby.played
    ann.submit(commands.EndEvening())
    world.run(2)
    for machine in (ann, bo):
        assert [won.winner for won in machine.seen(events.EveningWon)] == [leader] * is_won
    assert (lobby(bo).lobby.played, bool(score(bo))) == (0, is_won)
    assert score_of([play(ann, bo)]) == score(bo)


def test_a_bot_keeps_its_name_and_points_and_a_new_one_inherits_none():
    (ann,) = gather(World(), "Ann", bots=("easy",), **QUICK)
    play(ann)
    for command in commands.AddBot("easy"), commands.Remove("Bot 1"), commands.AddBot("easy"):
        ann.submit(command)
    play(ann)
    assert games(ann) == {"Ann": 2, "Bot 1": 1, "Bot 2": 1, "Bot 3": 1}


def test_points_follow_a_key_through_a_change_of_name():
    ann, bo = gather(World(), "Ann", "Bo", **QUICK)
    play(ann, bo)
    bo.submit(commands.Rename("Bea"))
    play(ann, bo)
    assert games(ann) == {"Ann": 2, "Bea": 2}


def test_a_newcomer_does_not_inherit_the_points_of_a_namesake_who_left():
    before = [Score("Bo", 1, 1, 7, b"1" * 32)]
    after = with_result(before, [Seat("Ann", b"0" * 32), Seat("Bo", b"2" * 32)], [1, 2])
    assert {(s.name, s.points) for s in after} == {("Bo 2", 7), ("Ann", 1), ("Bo", 0)}


def test_a_lone_leader_wins_the_evening_and_the_next_game_starts_another():
    seats = [Seat("Ann", b"0" * 32), Seat("Bo", b"1" * 32), Seat("Bot 1", level="easy")]
    table = Lobby(bytes(32), 0, 0, Options(first_to=1), (), evening=Evening(bytes(16), 0))
    table = scored(table, seats, [1, 1, 3])
    assert table.winner is None
    table = scored(table, seats, [2, 1, 3])
    assert (table.winner.name, table.winner.points, table.evening.number) == ("Bo", 3, 1)
    assert [score.points for score in scored(table, seats, [3, 2, 1]).scores] == [0, 1, 2]


def test_the_loser_is_marked_in_the_next_game_for_all_even_after_a_win_and_a_change_of_seats():
    world = World()
    ann, bo = gather(world, "Ann", "Bo", first_to=1, **QUICK)
    while not ann.seen(events.EveningWon):
        record = play(ann, bo)
    loser = record.players[record.replay().places.index(2)]
    (cy,) = gather(world, "Cy")
    play(ann, bo, cy)
    for machine in (ann, cy):
        start = machine.seen(events.GameStarted)[-1]
        assert start.seats[start.loser].name == loser


def test_only_the_latest_games_loser_is_marked():
    seats = [Seat("Ann", b"0" * 32), Seat("Bo", b"1" * 32), Seat("Bot 1", level="easy")]
    scores = with_result((), seats, [1, 2, 3])
    assert [one.name for one in with_result(scores, seats[:2], [2, 1]) if one.came_last] == ["Ann"]
    assert not any(one.came_last for one in with_result(scores, seats, [1, 2, 2]))


def test_awards_go_to_the_evenings_best_feats_by_players_under_their_latest_names():
    ann, bo = gather(
        World(), "Ann", "Bo", game="egyptian", bots=("hard",), pace_ms=0, max_moves=150
    )
    records = [play(ann, bo), play(ann, bo)]
    renamed = [replace(one, name=one.name.upper()) for one in lobby(ann).lobby.scores]
    judge = AwardJudge()
    for record in records:
        judge.consider(record)
    taps = [(r.taps[0].ms, one.players[r.taps[0].player]) for one in records for r in races_in(one)]
    ms, name = min(tap for tap in taps if tap[1] != "Bot 1")
    assert judge.awards(renamed)[0] == events.Award("quickest tap", name.upper(), ms)
    assert {award.name for award in judge.awards(renamed)} <= {"ANN", "BO"}

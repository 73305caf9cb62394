from collections import Counter
from itertools import islice, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2pcards.arena.plan import Schedule
from tests.arena.support import plan_of


def schedule_of(entries, players, games, **options):
    return Schedule(plan_of("burn", *["simple"] * entries, players=players, games=games, **options))


@given(st.integers(2, 5), st.integers(0, 2), st.integers(1, 60), st.none() | st.integers(1, 5))
def test_each_game_is_in_one_batch_and_no_batch_has_a_deal_twice(players, more, games, batch):
    schedule = schedule_of(players + more, players, games, batch=batch)
    batches = list(schedule.batches())
    assert sorted(n for batch in batches for n in batch.numbers) == [*range(schedule.end)]
    for group, numbers in batches:
        assert len({schedule.seed(n, "deal", 64) for n in numbers}) == len(numbers)
        assert {tuple(sorted(schedule.seats(n))) for n in numbers} == {group}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_small_table_plays_each_deal_in_every_order(players):
    schedule = schedule_of(players, players, 100)
    deal = schedule.deal_of(30)
    assert sorted(map(schedule.seats, deal)) == list(permutations(range(players)))
    assert len({schedule.seed(number, "deal", 64) for number in deal}) == 1


@pytest.mark.parametrize("players", [5, 6, 48])
def test_a_large_table_has_each_entry_in_each_seat_and_on_both_sides_of_its_neighbours(players):
    schedule = schedule_of(players, players, 1000)
    orders = [schedule.seats(number) for number in schedule.deal_of(0)]
    assert set(Counter(pair for order in orders for pair in enumerate(order)).values()) == {2}
    follows = Counter((order[at - 1], order[at]) for order in orders for at in range(players))
    assert all(count == follows[after, before] for (before, after), count in follows.items())
    assert len({schedule.seats(deal * len(orders)) for deal in range(5)}) > 1


def test_each_group_has_deals_of_its_own():
    schedule = schedule_of(4, 2, 3)
    assert len({schedule.seed(n, "deal", 64) for n in range(schedule.end)}) == 6 * 2


def test_batches_stay_small_however_many_games_are_asked_for():
    batches = islice(schedule_of(2, 2, 10**9).batches(), 30)
    assert {len(batch.numbers) for batch in batches} == {250}

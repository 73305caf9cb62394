from itertools import product

import pytest

from p2pcards.games.cards import RANKS, parse_cards
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.games.egyptian.patterns import cards_making, pattern_in

DEFAULTS = Egyptian.settle_rules(2, {})


def piles_showing(pattern, size, **rules):
    piles = map("".join, product(RANKS, repeat=size))
    return {pile for pile in piles if shown(pile, **rules) == pattern}


def shown(ranks, **rules):
    return pattern_in(parse_cards([rank + "S" for rank in ranks]), DEFAULTS | rules)


def test_by_default_there_are_only_doubles_and_sandwiches():
    assert len(piles_showing(None, 3)) == 13 * 12 * 11 + 13 * 12


def test_without_sandwiches_only_a_double_is_left():
    assert (shown("727", sandwiches=False), shown("277", sandwiches=False)) == (None, "double")


def test_a_marriage_is_a_king_and_a_queen_in_either_order():
    assert piles_showing("marriage", 2, marriage=True) == {"KQ", "QK"}
    assert shown("K2Q", marriage=True) is None


def test_tens_count_an_ace_as_one_and_never_use_a_ten_or_a_court_card():
    assert piles_showing("tens", 2, tens=True) == {"A9", "9A", "28", "82", "37", "73", "46", "64"}
    assert shown("55", tens=True) == "double"


def test_runs_rise_or_fall_and_do_not_wrap():
    rising = {RANKS[start : start + 3] for start in range(11)}
    assert piles_showing("run", 3, runs=True) == rising | {run[::-1] for run in rising}
    assert shown("23", runs=True) is None


@pytest.mark.parametrize(
    ("pile", "pattern"),
    [("7", None), ("77", "double"), ("727", "top_bottom"), ("72947", "top_bottom"), ("2797", None)],
)
def test_top_and_bottom_takes_two_or_more_cards(pile, pattern):
    assert shown(pile, top_bottom=True, sandwiches=False) == pattern


@pytest.mark.parametrize(
    ("pattern", "cards"),
    [("tens", "cd"), ("run", "bcd"), ("sandwich", "bcd"), ("top_bottom", "ad")],
)
def test_the_cards_that_make_a_pattern(pattern, cards):
    assert cards_making(pattern, list("abcd")) == list(cards)

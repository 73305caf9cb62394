import re

import pytest

from p2pcards.client.naming import card_sign, rank_sign
from tests.cli.screens.test_burn_screen import BIG_HAND
from tests.cli.tables import NAMES, Player, burn_with, deal

SIZES = [(80, 24), (120, 40), (160, 48), (200, 60)]


def cells_of_cards(player):
    rows = player.sheet().runs()
    on_cards = ("edge", "black", "red", "back", "chosen", "chosen red", "dull", "dull red")
    return sum(len(text) for row in rows for style, text in row if style in on_cards)


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_cards_take_as_much_of_a_large_window_as_of_the_usual_one(game):
    player, shares = Player(deal(game, 4, top="2S 5H 9D")), []
    player.play_on(3)
    for player.size in SIZES:
        shares.append(cells_of_cards(player) / player.size[0] / player.size[1])
    assert min(shares[1:]) > 0.8 * shares[0]


@pytest.mark.parametrize("size", SIZES[1:])
@pytest.mark.parametrize("rules", [{}, {"blind": 6}, {"two_hands": True}], ids=str)
@pytest.mark.parametrize("players", [2, 5, 12])
def test_a_larger_window_loses_no_player(size, rules, players):
    screen = Player(deal("burn", players, **rules), size=size).play_on(40)
    above_the_pile = screen.partition("Stock")[0].partition("\n")[2]
    assert [name for name in NAMES[1:players] if name not in above_the_pile] == []


@pytest.mark.parametrize("size", SIZES[1:])
def test_every_rank_of_a_long_hand_shows(size):
    own = Player(burn_with(BIG_HAND, up="2C"), size=size).look().partition("Your hand")[2]
    assert set(re.findall(r"│(10|\w)", own)) == set(map(rank_sign, "23456789TJQKA"))


@pytest.mark.parametrize("size", SIZES[1:])
def test_egyptian_keeps_its_three_cards_and_every_count(size):
    screen = Player(deal("egyptian", 12, top="2S 5H 9D"), size=size).play_on(3)
    assert all(card_sign(card) in screen for card in ("2S", "5H", "9D"))
    assert all(name in screen for name in NAMES[1:])

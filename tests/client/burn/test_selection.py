"""Choosing by pointing at cards, as a finger does. The screen's tests choose by keys."""

import random

import pytest

from p2pcards.games.moves import Move
from p2pcards.table.core import commands
from tests.cli.tables import burn_with, deal, sound_move, turn_of
from tests.client.buttons import playing


def fan(buttons):
    return buttons.scene.body.table.own.fan


def move_made(buttons):
    buttons.calls.clear()
    buttons.press("move")
    return next((move for _, move, _ in buttons.calls.of(commands.MakeMove)), None)


@pytest.mark.parametrize(
    ("hand", "positions", "raised"),
    [
        ("4S 9S 9H KS", [3], [3]),
        ("4S 9S 9H KS", [3, 2], [2]),
        ("4S 9S 9H KS", [3, 2, 1], [1, 2]),
        ("4S 9S 9H KS", [3, 2, 1, 2], [1]),
        ("4S 9S 9H KS", [3, 3, 3], [3]),
        ("4S 4H 4D 4C KS", [4, 1], [0, 1, 2, 3]),
        ("9S 9S KS", [2, 1], [1]),
    ],
)
def test_pointing_raises_a_card_or_lowers_it(hand, positions, raised):
    buttons = playing(burn_with(hand, pile="9C", decks=2))
    for at in positions:
        buttons.press("point", str(at))
    assert [at for at, card in enumerate(fan(buttons)) if card.chosen] == raised
    assert move_made(buttons)["cards"] == [hand.split()[at] for at in raised]


def test_pointing_at_a_card_that_does_not_fit_says_so_and_lowers_the_rest():
    buttons = playing(burn_with("4S KS", pile="9C"))
    assert "does not fit" in str(buttons.press("point", "0"))
    assert move_made(buttons) is None
    assert move_made(buttons)["cards"] == ["KS"]


@pytest.mark.parametrize("rules", [{}, {"two_hands": True, "decks": 3}], ids=str)
def test_no_pointing_leads_to_an_illegal_move_or_one_that_is_not_shown(rules):
    rng, buttons = random.Random(2), playing(game := deal("burn", **rules))
    kinds = set()
    for seq in range(1, 300):
        if game.over:
            break
        if 0 in game.waiting_for():
            for _ in range(rng.randrange(5)):
                buttons.press("point", str(rng.randrange(len(fan(buttons)))))
            move = move_made(buttons) or move_made(buttons)  # the first may mend the count
            if "cards" in move:
                assert sorted(move["cards"]) == sorted(c.card for c in fan(buttons) if c.chosen)
            kinds.add(move["do"])
            game.apply(Move.from_json(move))  # the engine raises for an illegal one
        else:
            game.apply(sound_move(game))
        buttons.hear(turn_of(game, seq))
    assert {"arrange", "play", "pickup"} <= kinds

import pytest

from p2pcards.base.words import Words
from p2pcards.table.core.events import MoveRefused, RaceJudged
from p2pcards_protocol.log import Tap
from tests.cli.tables import NAMES, Player, deal

TAP = {"player": 0, "do": "tap"}


def after(top, players=2, **options):
    """Ann's screen once these cards have been flipped, one by each player in turn."""
    player = Player(deal("egyptian", players, top=top), **options)
    player.play_on(len(top.split()))
    return player


def test_enter_flips_and_never_taps():
    assert after("7S 7H").sent("enter") == {"player": 0, "do": "flip"}
    assert after("2S 7H 7D").sent("enter") is None


def test_every_space_is_a_tap_for_the_table_to_judge():
    assert after("2S").sent(" ") == TAP


@pytest.mark.parametrize("players", [2, 12])
def test_the_top_card_is_always_in_one_place(players):
    player, places = Player(deal("egyptian", players)), set()
    for _ in range(60):
        screen = player.play_on(1)
        if pile := player.game.state()["pile"]:
            corner = "│" + pile[-1][0].replace("T", "10") + "♠♥♦♣"["SHDC".index(pile[-1][1])]
            y, row = next((y, row) for y, row in enumerate(screen.splitlines()) if corner in row)
            places.add((y, row.rindex(corner)))
    assert len(places) == 1


def test_a_pattern_is_not_pointed_out_by_any_word_or_colour():
    def styles_and_words(player):
        rows = list(player.sheet().runs())
        return rows[:6] + rows[15:], [[style for style, _ in row] for row in rows]

    assert styles_and_words(after("7S 2H 7D")) == styles_and_words(after("7S 2H 9D"))


def test_practice_points_a_pattern_out():
    assert "tap now" in after("7S 2H 7D", practice=True).look()
    assert "tap now" not in after("7S 2H 9D", practice=True).look()


def test_who_owes_how_many_to_whom():
    assert "Bo owes 3 cards to you for K♠." in after("KS").look()
    assert "Your turn: you owe 1 card to Bo for J♠." in after("2S JS").look()


def test_the_verdict_and_the_pattern_stay_readable_after_the_pile_has_gone():
    player = after("7S 2H 7D")
    player.apply(TAP)
    player.hear(RaceJudged(4, (Tap(0, 212.4),), too_close=False))
    player.hear(RaceJudged(4, (Tap(0, 212.4), Tap(1, 218.6)), too_close=False, amended=True))
    screen = player.play_on(1)
    assert "Ann 212 ms, Bo 219 ms" in screen
    assert "You tapped the sandwich 7♠ 2♥ 7♦ and took 3 cards." in screen
    assert "measured" not in screen


def test_a_gap_too_small_to_measure_is_owned_up_to():
    race = RaceJudged(2, (Tap(0, 212.0), Tap(1, 212.2)), too_close=True)
    assert "Closer than can be measured" in after("7S 7H").hear(race)


def test_a_foul_says_why_and_outlasts_the_next_flips():
    player = Player(deal("egyptian", top="2S 5H 9D 4C"))
    player.play_on(1)
    player.apply(TAP)
    assert "Foul! You tapped no pattern, and lost a card." in player.play_on(1)


def test_burying_in_turn_is_not_called_a_foul():
    screen = after("2S 5H").apply(TAP)
    assert "You buried a card" in screen
    assert "Foul" not in screen


def test_a_void_tap_is_explained_for_a_while():
    player = after("2S")
    assert "Too late." in player.hear(MoveRefused(0, None, 1, TAP, True, Words("Too late.")))
    player.now = player.stale_at
    assert "Too late." not in player.look()


def test_a_slower_tap_is_answered_by_the_verdict_alone():
    late = MoveRefused(0, None, 2, TAP, True, Words("Too late."))
    race = RaceJudged(3, (Tap(1, 200.0), Tap(0, 230.0)), too_close=False)
    assert "Too late." not in after("7S 7H").hear(late, race)
    assert "Too late." not in after("7S 7H").hear(race, late)


def test_twelve_players_fit_with_their_counts():
    words = " ".join(Player(deal("egyptian", 12)).look().split())
    for seat, name in enumerate(("You", *NAMES[1:])):
        assert f"{name} {9 if seat < 8 else 8}" in words


def test_the_top_three_cards_show_in_the_smallest_window():
    assert after("2S 7S 4H TD", size=(20, 5)).look().splitlines()[0].split() == ["7♠", "4♥", "10♦"]

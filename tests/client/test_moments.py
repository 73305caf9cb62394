"""The big moments: when they show, and that they are only drawing."""

from functools import partial

import pytest
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.game.moments import ENDING_S, SHOWN_S, TURNING_S
from p2pcards.client.interaction.scene import Input
from p2pcards.games.moves import Move
from p2pcards.table.core import commands, events
from p2pcards_protocol.log import Tap
from tests.cli import tables
from tests.cli.tables import burn_with, deal, record_of, sound_move, start_of, turn_of
from tests.client.buttons import Buttons

Player = partial(tables.Player, pace_ms=700)
TURN_A_CARD = {"player": 0, "do": "blind", "index": 0}


def moment_of(player):
    return player.client.scene(player.now).body.moment


def after(player, seconds):
    player.now += seconds + 0.001
    return player.look()


def play(*cards):
    return {"player": 0, "do": "play", "cards": list(cards)}


def at_the_end_of(record, **options):
    """A player who has just been shown a record's last move."""
    game = record.start()
    for move in record.moves[:-1]:
        game.apply(move)
    player = Player(game, **options)
    player.apply(record.moves[-1])
    player.hear(events.GameEnded(b"", tuple(player.game.places), 0, record, None))
    return player


def test_a_burn_is_an_event_for_a_while_and_hides_no_card_of_yours():
    player = Player(burn_with(hand="TS 4D", pile="5S 6S"))
    screen = player.apply(play("TS"))
    assert "B U R N" in screen
    assert "You burned 3 cards." in screen
    assert "Your hand (1)" in screen
    assert player.stale_at == pytest.approx(player.now + SHOWN_S)
    assert "B U R N" not in after(player, SHOWN_S)


@pytest.mark.parametrize(("pile", "is_large"), [(9, False), (10, True)])
def test_only_a_large_pick_up_is_an_event(pile, is_large):
    cards = [rank + suit for rank in "9JQ" for suit in "SHDC"][:pile]
    player = Player(burn_with(hand="4D", pile=" ".join(cards)))
    assert ("O U C H" in player.apply({"player": 0, "do": "pickup"})) is is_large


def test_the_last_face_down_card_is_not_given_away_while_it_turns():
    player = Player(burn_with(blind="4D", pile="KS"))
    screen = player.apply(TURN_A_CARD)
    assert "Last card!" in screen
    assert "4♦" not in screen
    assert "4D" not in str(player.client.scene(player.now).body)
    assert player.sent("enter") is None
    screen = after(player, TURNING_S)
    assert "N O   L U C K" in screen
    assert "4♦" in screen


def test_any_other_face_down_card_turns_at_once():
    assert "4♦" in Player(burn_with(blind="4D 5D", pile="KS")).apply(TURN_A_CARD)


def test_a_card_that_can_be_raced_on_ends_the_wait():
    player = Player(burn_with(blind="4D", pile="KS", jump_in=True, burn_across_plays=True))
    assert "Last card!" in player.apply(TURN_A_CARD)
    player.apply({"player": 1, "do": "play", "cards": ["4C"]})
    scene = player.client.scene(player.now)
    assert scene.turn.contested
    assert scene.body.table.pile == ["4C"]
    assert player.calls.of(commands.Drawn)[-1] == (scene.turn, player.now)


def test_a_table_with_no_pace_has_no_moments():
    player = Player(burn_with(blind="4D", pile="KS"), pace_ms=0)
    assert "4♦" in player.apply(TURN_A_CARD)
    assert moment_of(player) is None
    assert "The evening" in at_the_end_of(record_of("burn"), pace_ms=0).look()


def test_lines_are_never_held_back():
    game = burn_with(blind="4D", pile="KS")
    buttons = Buttons(start_of(game, pace_ms=700), turn_of(game), way=Input.LINES)
    game.apply(TURN_A_CARD)
    assert buttons.hear(turn_of(game, 1)).turn.seq == 1


def test_going_out_first_after_holding_most_of_the_deck_is_a_comeback():
    fours = [[rank + suit for suit in "SHD"] for rank in "9JQKA4"]
    game = burn_with(hand=" ".join(card for four in fours for card in four) + " 5D", blind="")
    player = Player(game)
    player.apply(play("5D"))
    player.game = burn_with(hand="AS", blind="")
    assert "You once held 18 cards, and won." in player.apply(play("AS"))


def test_a_game_ends_on_its_deciding_move_with_the_cards_that_were_left():
    record = record_of("burn")
    player = at_the_end_of(record)
    if moment_of(player).kind == "turning":
        after(player, TURNING_S)
    ending, state = moment_of(player), record.replay().state()
    (hand,) = (hand for hand in state["hands"] if state["places"][hand["player"]] == 2)
    last = record.replay().last()
    assert list(ending.cards) == last.get("cards", [last.get("card")])
    assert sorted(ending.left[0].cards) == sorted(hand["hand"] + hand["up"] + hand["blind"])
    assert "The evening" not in player.look()
    screen = after(player, ENDING_S)
    assert "The evening" in screen
    assert "went out" in screen
    assert "still had" in screen


def test_the_held_ending_takes_no_enter_but_can_be_skipped():
    player = at_the_end_of(record_of("egyptian", moves=5000))
    assert "Nobody else had a card left." in player.press("enter")
    assert not player.calls.of(commands.SetReady)
    assert "The evening" in player.press("esc")


def test_a_late_moves_refusal_does_not_outlast_its_game():
    player = Player(deal("egyptian"))
    tap, why = {"player": 0, "do": "tap"}, Words("Too late.")
    assert "Too late." in player.hear(events.MoveRefused(0, None, 0, tap, True, why))
    player.apply({"do": "stop"})
    assert "Too late." not in player.hear(tables.end_of(player.game))


def test_a_game_that_was_stopped_says_so_and_shows_every_hand():
    record = record_of("burn", players=3, moves=20)
    player = at_the_end_of(record.with_moves([Move.from_json({"do": "stop"})]))
    assert len(moment_of(player).left) == 3
    assert "The table stopped the game" in after(player, ENDING_S)


def test_a_won_race_is_an_event_that_covers_none_of_the_next_cards():
    plain = Player(deal("egyptian", top="7S 7H 9D"), pace_ms=0)
    for each in (player := Player(deal("egyptian", top="7S 7H 9D")), plain):
        each.play_on(2)
        each.apply({"player": 0, "do": "tap"})
        each.hear(events.RaceJudged(3, (Tap(0, 212.0), Tap(1, 260.0)), too_close=False))
        each.play_on(1)
    rows = zip(player.look().splitlines(), plain.look().splitlines(), strict=True)
    ((shown, covered),) = [pair for pair in rows if pair[0] != pair[1]]
    assert shown.strip() == "Quickest! You beat Bo to it by 48 ms."
    assert "│" not in covered


def test_a_verdict_goes_before_the_next_pile_is_far_along():
    player = Player(deal("egyptian", top="7S 7H 9D 2C 4H 5S 3D"))
    player.play_on(2)
    player.apply({"player": 0, "do": "tap"})
    player.hear(events.RaceJudged(3, (Tap(0, 212.0),), too_close=False))
    assert "212 ms" in player.play_on(3)
    assert "212 ms" not in player.play_on(1)


def with_stacks(*stacks):
    game = deal("egyptian", len(stacks))
    state = game.state() | {"stacks": [stack.split() for stack in stacks]}
    return Player(type(game).from_state(game.rules, state))


def test_running_out_and_tapping_back_in_are_told():
    player = with_stacks("5S", "5H 2C 3C", "9D 4C")
    screen = player.play_on(1)
    assert "You ran out of cards, but can still tap back in." in screen
    assert "You have no cards. Tap a pattern to get back in!" in screen
    player.play_on(1)
    assert "Back in! You tapped back in" in player.apply({"player": 0, "do": "tap"})


def test_going_out_has_its_reason_and_a_royal_is_named():
    player = with_stacks("5S", "JH 2C 3C", "9D 4C")
    player.play_on(3)
    screen = player.apply(sound_move(player.game))
    assert "Bo won 3 cards with J♥." in screen
    assert "You had no cards when the pile was taken, and went out: 3rd." in screen


@pytest.mark.parametrize(("waited_s", "is_early"), [(0.1, True), (0.7, False)])
def test_an_early_flip_is_seen_to_be_taken(waited_s, is_early):
    player = Player(deal("egyptian", top="2S 5H 9D"))
    player.hear(replace(player.turn(), pace_ms=700))
    player.now += waited_s
    assert ("on its way" in player.press("enter")) is is_early
    assert "on its way" not in player.play_on(2)

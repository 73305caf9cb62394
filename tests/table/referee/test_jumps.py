from dataclasses import replace

import pytest
from msgspec import structs

from p2pcards.games.catalog import GAMES
from p2pcards.games.moves import Move
from p2pcards.games.race_notes import jumps_in, races_in
from p2pcards.games.records import Record
from p2pcards.table.core import commands, events
from p2pcards_protocol.play import Play, Poll, Refuse
from tests.table.stacked import Stacked, deck_with

HANDS = {"Ann": "5S 6S 6H", "Bo": "9S 9H 4D", "Cy": "5H 5D 5C", "Di": "5H 5D 5C"}
ON_THE_TABLE = "JS JH JD JC QS QH QD QC KS KH KD KC " * 2
LED = len(HANDS) + 1
"""The `seq` of Ann's 5. Bo is then due, and Cy and Di could each complete four of a kind."""
LOPSIDED = (0.06, 0.005)


def laid_out():
    held = " ".join(" ".join(cards) for cards in zip(*map(str.split, HANDS.values()), strict=True))
    chosen = {"decks": 2, "jump_in": True, "burn_across_plays": True}
    rules = GAMES["burn"].settle_rules(len(HANDS), chosen)
    record = Record("burn", tuple(HANDS), rules, deck_with(ON_THE_TABLE + held, decks=2))
    up = ON_THE_TABLE.split()[12:]
    moves = ({"player": seat, "do": "arrange", "cards": up[seat::4]} for seat in range(4))
    return replace(record, lines=tuple(map(Move.from_json, moves)))


def race(after_s, slow=None, led="5S", **options):
    """Ann leads, and the others move that long after seeing her card."""
    table = Stacked(laid_out(), **options)
    table.named = {machine.name: machine for machine in table.world.machines}
    if slow:
        table.world.network.set_link(table.ann, table.named[slow], *LOPSIDED)
        table.world.run(3)
    for name, seconds in after_s.items():
        cards = ["9S"] if name == "Bo" else HANDS[name].split()
        table.on_card(table.named[name], LED, seconds, "play", cards=cards)
    table.press(table.ann, "play", cards=[led])
    table.world.until(lambda: table.ann.hands.turn.seq == LED, step_s=0.001)
    return table


def winner(table):
    (made,) = table.cy.seen(events.MoveMade)[LED:]
    return list(HANDS)[made.move["player"]], made.jump_ms and round(made.jump_ms)


@pytest.mark.parametrize("slow", ["Bo", "Cy"])
@pytest.mark.parametrize(("jump_s", "won"), [(0.299, ("Cy", 299)), (0.301, ("Bo", None))])
def test_the_quicker_of_a_jump_and_a_play_wins_and_only_the_loser_is_told(slow, jump_s, won):
    table = race({"Bo": 0.3, "Cy": jump_s}, slow)
    table.world.run(2)
    assert winner(table) == won
    told = [name for name, machine in table.named.items() if machine.seen(events.MoveRefused)]
    assert told == ["Bo" if won[0] == "Cy" else "Cy"]
    assert not table.cy.seen(events.RaceJudged)


def test_the_quicker_of_two_jumps_wins_half_a_second_later_if_the_due_player_sits_still():
    table = race({"Cy": 0.41, "Di": 0.4}, slow="Di")
    took_s = table.world.until(lambda: table.ann.hands.turn.seq > LED, step_s=0.001)
    table.world.run(1)
    assert winner(table) == ("Di", 400)
    assert took_s == pytest.approx(0.4 + 0.5 + sum(LOPSIDED), abs=0.02)


def test_a_play_is_settled_in_about_one_round_trip():
    table = race({"Bo": 0.3}, slow="Di")
    took_s = table.world.until(lambda: table.ann.hands.turn.seq > LED, step_s=0.001)
    assert took_s < 0.3 + 2 * sum(LOPSIDED) + 0.03


@pytest.mark.parametrize("led", ["5S", "6S"], ids=["they could jump", "they could not"])
def test_every_seat_is_asked_alike(led):
    table, polls = race({"Bo": 0.3}, led=led), []
    table.world.wiretaps.append(
        lambda _, to, message: polls.append(to.name) if isinstance(message, Poll) else None
    )
    table.world.run(1)
    assert polls == ["Cy", "Di"]


def as_others_saw_it(after_s, slow, *, pause_s=None, false_stamps=False):
    """All that is sent after Ann's card, with its instant, but Cy's own moves and refusals."""
    table = race(after_s, slow)
    world, sent = table.world, []

    def wiretap(sender, receiver, message):
        if table.cy not in (sender, receiver) or not isinstance(message, Play | Refuse):
            sent.append((round(world.now, 6), sender.name, receiver.name, message))
        elif false_stamps and isinstance(message, Play):
            return structs.replace(message, drawn=message.drawn - 9, pressed=message.pressed - 9)
        return None

    world.wiretaps.append(wiretap)
    if pause_s:
        world.call_in(pause_s, table.ann.submit, commands.Pause(True))
        world.call_in(1, table.ann.submit, commands.Pause(False))
    world.run(2)
    assert winner(table) == ("Bo", None)
    assert bool(table.cy.seen(events.MoveRefused)) == ("Cy" in after_s)
    return sent, len(table.ann.events), table.ann.log


@pytest.mark.parametrize("slow", ["Bo", "Cy", "Di"])
@pytest.mark.parametrize(("jump_s", "also"), [(0.301, {}), (0.33, {"false_stamps": True})])
def test_a_jump_that_loses_changes_nothing_that_anyone_else_is_sent_nor_when(slow, jump_s, also):
    with_jump = as_others_saw_it({"Bo": 0.3, "Cy": jump_s}, slow, **also)
    assert with_jump == as_others_saw_it({"Bo": 0.3}, slow, **also)


def test_a_jump_that_loses_does_not_hold_up_a_pause():
    with_jump = as_others_saw_it({"Bo": 0.3, "Cy": 0.301}, "Bo", pause_s=0.303)
    assert with_jump == as_others_saw_it({"Bo": 0.3}, "Bo", pause_s=0.303)


def test_a_turn_can_be_paused_and_its_race_goes_on_afterwards():
    table = race({"Bo": 3.005, "Cy": 3.0}, slow="Cy")
    table.ann.submit(commands.Pause(True))
    table.world.run(2)
    assert table.cy.seen(events.Paused)
    table.ann.submit(commands.Pause(False))
    table.world.run(3)
    assert winner(table) == ("Cy", 3000)


def test_the_time_limit_ends_a_turn_in_which_nobody_moves():
    table = race({}, minutes=0.1)
    table.world.until(lambda: table.cy.seen(events.GameEnded), within_s=7)


def test_a_new_host_reruns_the_race():
    table = race({"Bo": 0.31, "Cy": 0.3})
    table.world.call_in(0.2, table.ann.crash)
    table.world.run(5)
    assert winner(table) == ("Cy", 300)


def test_the_record_has_the_jump_with_its_time_and_no_tap():
    table = race({"Bo": 0.31, "Cy": 0.3, "Di": 0.305}, max_moves=LED + 1)
    table.world.until(lambda: table.bo.seen(events.GameEnded))
    record = table.bo.seen(events.GameEnded)[0].record
    assert jumps_in(record) == {LED + 1: pytest.approx(300, abs=0.2)}
    assert not list(races_in(record))

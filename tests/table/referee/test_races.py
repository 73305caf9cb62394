import pytest
from msgspec.structs import replace

from p2pcards.table.core import events
from p2pcards.table.referee.race import Showing, judge
from p2pcards_protocol.log import Moved
from p2pcards_protocol.play import Play, Show
from tests.table.stacked import Stacked, egyptian

DOUBLE = "7S 7H 4D 5C 6C 9C"
NO_PATTERN = "7S 8H 4D 5C 6C 9C"
LINKS = {  # down, up, jitter, loss
    "wired": (0.0003, 0.0003, 0.0001, 0),
    "good Wi-Fi": (0.003, 0.003, 0.002, 0),
    "crowded Wi-Fi": (0.02, 0.02, 0.02, 0),
    "lopsided": (0.06, 0.005, 0.001, 0),
}


def race(taps, top=DOUBLE, **options):
    table = Stacked(top, **options)
    for name, after_s in taps.items():
        table.on_card(getattr(table, name), 2, after_s)
    table.flip(table.ann, table.bo)
    return table


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("quicker", ["ann", "bo"])
def test_the_quicker_hand_wins_by_a_millisecond_on_any_link_and_any_clock(link, quicker):
    slower = "bo" if quicker == "ann" else "ann"
    for seed in range(3):
        table = Stacked(DOUBLE, seed, link=LINKS[link])
        table.bo.offset_s += [0, 0.3, 3600][seed]  # a jump, too late for the clock to follow
        table.on_card(getattr(table, quicker), 2, 0.212)
        table.on_card(getattr(table, slower), 2, 0.213)
        table.flip(table.ann, table.bo)
        table.world.run(2)
        assert table.verdict() == [(quicker.title(), 212), (slower.title(), 213)]
        assert table.moves()[2:] == [(quicker.title(), "tap")]


@pytest.mark.parametrize("link", LINKS)
def test_the_clock_is_within_its_own_error_bound_even_after_a_sleep(link):
    table = Stacked(DOUBLE, link=LINKS[link])
    for _ in range(2):
        clock = table.bo.table._clock
        assert abs(table.bo.clock + clock.offset_s - table.ann.clock) <= clock.error_s + 0.001
        assert clock.error_s < sum(LINKS[link][:3]) / 2 + 0.01
        table.bo.sleep(1.0, clock_stops=True)
        table.world.run(4)


def test_a_card_shows_on_near_and_far_screens_together():
    table = Stacked(DOUBLE, link=(0.05, 0.05))
    table.press(table.ann, "flip")
    table.world.until(lambda: any(m.hands.turn.seq for m in table.world.machines), step_s=0.0005)
    table.world.run(0.001)
    assert [machine.hands.turn.seq for machine in table.world.machines] == [1, 1, 1]


def test_a_race_is_settled_in_about_one_round_trip():
    table = race({"ann": 0.2}, link=(0.02, 0.02))
    took_s = table.world.until(lambda: table.ann.seen(events.RaceJudged), step_s=0.001)
    assert took_s == pytest.approx(0.2 + 0.04, abs=0.015)


def test_a_silent_peer_holds_a_race_up_for_half_a_second():
    table = race({"ann": 0.2})
    table.bo.sleep(30)
    took_s = table.world.until(lambda: table.ann.seen(events.RaceJudged), step_s=0.001)
    assert took_s == pytest.approx(0.2 + 0.5, abs=0.015)


def test_a_slower_tap_joins_the_verdict_and_costs_nothing():
    table = race({"bo": 0.2, "ann": 0.21, "cy": 0.6})
    table.world.run(2)
    first, amended = table.cy.seen(events.RaceJudged)
    assert (len(first.taps), first.too_close, amended.amended) == (2, False, True)
    assert table.verdict() == [("Bo", 200), ("Ann", 210), ("Cy", 600)]
    assert table.moves()[2:] == [("Bo", "tap")]
    assert [refused.late for refused in table.cy.seen(events.MoveRefused)] == [True]


def test_a_tie_goes_by_lot_and_is_called_too_close():
    winners = set()
    for seed in range(8):
        table = Stacked(DOUBLE, seed)
        table.ann.rate = table.cy.rate = 1.0
        table.world.run(3)
        table.on_card(table.ann, 2, 0.25)
        table.on_card(table.cy, 2, 0.25)
        table.flip(table.ann, table.bo)
        table.world.run(1)
        assert table.cy.seen(events.RaceJudged)[0].too_close
        winners.add(table.verdict()[0][0])
    assert winners == {"Ann", "Cy"}


@pytest.mark.parametrize(("tap_s", "winner"), [(0.69, ("Bo", "tap")), (0.71, ("Cy", "flip"))])
def test_the_covering_flip_races_and_is_never_quicker_than_the_pace(tap_s, winner):
    table = Stacked(DOUBLE, link=LINKS["lopsided"])
    table.on_card(table.cy, 2, 0.05, "flip")
    table.on_card(table.bo, 2, tap_s)
    table.flip(table.ann, table.bo)
    table.world.run(2)
    assert table.moves()[2:] == [winner]


@pytest.mark.parametrize(("tap_s", "winner"), [(1.04, ("Cy", "tap")), (1.06, ("Bo", "collect"))])
def test_the_collect_races_at_the_end_of_its_pause(tap_s, winner):
    table = Stacked("7S JH 7D")
    table.on_card(table.cy, 3, tap_s)
    table.flip(table.ann, table.bo, table.cy)
    table.world.run(3)
    assert table.moves()[3:] == [winner]


def test_a_card_shows_for_the_pace_which_can_quicken():
    table = Stacked("JS 4H 5D 6C", quicken=True)
    table.flip(table.ann)
    began = table.world.now
    table.flip(table.bo)
    assert table.world.now - began == pytest.approx(0.7, abs=0.02)
    table.world.run(2)
    assert (table.moves()[-1], table.ann.hands.turn.pace_ms) == (("Ann", "collect"), 651)


@pytest.mark.parametrize(("role", "fouls"), [("person", 0), ("bot", 1)])
def test_a_persons_tap_just_after_the_pattern_was_covered_is_void(role, fouls):
    table = Stacked(DOUBLE, role=role)
    table.on_card(table.bo, 3, 0.3)
    table.flip(table.ann, table.bo, table.cy)
    table.world.run(2)
    assert table.moves()[3:] == [("Bo", "tap")] * fouls


def test_a_tap_never_lands_on_a_card_that_its_player_had_not_seen():
    table = Stacked(DOUBLE, link=(0.2, 0.005))
    table.flip(table.ann, table.bo)
    table.world.run(1)
    table.flip(table.cy)
    assert table.bo.hands.turn.seq == 2
    table.press(table.bo, "tap")
    table.world.run(2)
    assert table.moves()[3:] == []
    assert table.bo.seen(events.MoveRefused)[-1].late


def test_a_held_key_costs_nothing_and_wins_no_later_pile():
    table = race({"cy": 0.2}, top="7S 7H 4D 4C")
    for repeat in range(150):
        table.world.call_in(0.2 + 0.5 + repeat * 0.033, table.press, table.cy, "tap")
    table.world.run(1)
    table.flip(table.cy, table.ann)
    table.world.run(6)
    assert table.moves()[2:] == [("Cy", "tap"), ("Cy", "flip"), ("Ann", "flip")]


@pytest.mark.parametrize("repeat_s", [0.12, 0.15, 0.18])
@pytest.mark.parametrize("delay_s", [0.25, 0.5])
@pytest.mark.parametrize("who", ["ann", "bo"], ids=["in turn", "out of turn"])
def test_a_key_held_with_a_slow_repeat_buries_one_card(who, delay_s, repeat_s):
    table = Stacked(NO_PATTERN)
    repeats = (delay_s + count * repeat_s for count in range(int((2 - delay_s) / repeat_s)))
    for after_s in (0, *repeats):
        table.world.call_in(after_s, table.press, getattr(table, who), "tap")
    table.world.run(3)
    assert table.moves() == [(who.title(), "tap")]


def test_a_player_can_bury_several_cards_on_purpose():
    table = Stacked(NO_PATTERN)
    for _ in range(3):
        table.press(table.ann, "tap")
        table.world.run(0.2)
    table.press(table.ann, "tap")
    table.press(table.ann, "flip")
    table.world.run(1)
    assert table.moves()[:4] == [("Ann", "tap")] * 4
    assert len(table.ann.hands.turn.view["buried"]) == 4


def test_moves_at_one_instant_are_each_applied_or_answered():
    table = Stacked(NO_PATTERN, role="bot")
    table.press(table.bo, "flip")
    table.press(table.bo, "tap")
    table.press(table.cy, "tap")
    table.world.run(1)
    assert sorted(table.moves()) == [("Bo", "tap"), ("Cy", "tap")]
    (refused,) = table.bo.seen(events.MoveRefused)
    assert (str(refused.why), refused.late) == ("It is not your turn.", False)


@pytest.mark.parametrize("dies_after_s", [0.1, 0.205, 0.23])
def test_a_new_host_reruns_the_race_and_nobody_fouls(dies_after_s):
    table = race({"cy": 0.2, "bo": 0.21})
    table.world.call_in(dies_after_s, table.ann.crash)
    table.world.run(5)
    assert table.moves()[2:] == [("Cy", "tap")]
    assert table.verdict() == [("Cy", 200), ("Bo", 210)]


@pytest.mark.parametrize(("host_dies", "held_up_s"), [(True, 1.2), (False, 1.2), (False, 0.45)])
def test_a_tap_that_is_held_up_is_shown_as_late_with_its_own_time(host_dies, held_up_s):
    table = Stacked(egyptian(DOUBLE, ("Ann", "Bo", "Cy", "Di", "Ed")))
    slow = table.world.machines[4]
    table.on_card(table.cy, 2, 0.4)
    table.on_card(slow, 2, 0.25)
    table.flip(table.ann, table.bo)
    table.world.run(0.1)
    for other in table.world.machines:
        table.world.network.way(slow, other).delay_s = held_up_s
    if host_dies:
        table.ann.crash()
    table.world.run(5)
    race = table.cy.seen(events.RaceJudged)[-1]
    assert [(tap.player, round(tap.ms), tap.late) for tap in race.taps] == [
        (2, 400, False),
        (4, 250, True),
    ]
    assert not race.too_close


def test_an_impossible_claim_is_void_and_noted():
    table = race({"bo": 0.1, "cy": 0.3})
    table.world.wiretaps.append(
        lambda by, _, m: by is table.bo and isinstance(m, Play) and replace(m, pressed=m.drawn - 1)
    )
    table.world.run(2)
    verdict = [entry for entry in table.cy.match.log.entries if isinstance(entry, Moved)][2].verdict
    assert table.verdict() == [("Cy", 300)]
    assert [(doubt.player, doubt.why) for doubt in verdict.doubts] == [(1, "pressed_before_drawn")]


def test_bots_on_the_host_get_a_card_no_sooner_than_people():
    table = Stacked(DOUBLE, link=(0.05, 0.05), stand_in_s=0.0)
    table.cy.crash()
    table.world.run(1)
    shows = []
    table.world.wiretaps.append(lambda _, __, m: shows.append(m) if isinstance(m, Show) else None)
    table.press(table.ann, "flip")
    table.world.until(lambda: table.ann.seen(events.TurnShown)[-1].seq, step_s=0.0005)
    assert [turn.bot for turn in table.ann.seen(events.TurnShown)[-2:]] == [None, "medium"]
    assert table.ann.clock >= shows[0].at > shows[0].sent + 0.05


@pytest.mark.parametrize(
    ("drawn", "pressed", "arrived", "seconds", "counted_s", "doubts"),
    [
        (10.05, 10.25, 10.26, 0.2, 0.2, ()),
        (10.29, 10.49, 10.73, 0.2, 0.2, ()),
        (9.0, 9.2, 10.26, 0.2, 0.2, ("drawn_before_sent",)),
        (9.0, 10.25, 10.26, 0.26, 0.26, ("drawn_before_sent",)),
        (20.0, 20.2, 10.26, 0.2, 0.2, ("pressed_after_arrival",)),
        (10.9, 10.91, 10.92, 0.01, 0.61, ("drawn_too_late",)),
        (10.05, 10.06, 11.0, 0.01, 0.7, ("sent_too_late",)),
    ],
)
def test_the_clocks_bound_a_claim(drawn, pressed, arrived, seconds, counted_s, doubts):
    play = Play(bytes(16), 0, 1, {}, drawn, pressed, error_s=0.005)
    reaction = judge(play, Showing(sent_at=10.0, shown_at=10.05), arrived)
    assert (reaction.seconds, reaction.counted_s) == pytest.approx((seconds, counted_s))
    assert reaction.doubts == doubts

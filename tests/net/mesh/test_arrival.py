"""Which of two peers that cannot link is the newcomer."""

from hypothesis import given
from hypothesis import strategies as st

from p2pcards.base.words import Words
from p2pcards.net.mesh.joining import GRACE_S, NEW_FOR_S, Arrival
from tests.net.meshes import hello_of, identities

WHY = Words("wrong code")
[SOMEBODY] = identities(1)


def aged(seconds, links=0):
    return hello_of(SOMEBODY, "party", age_ms=int(seconds * 1000), links=links)


def test_the_later_peer_goes_once_others_have_had_time_to_show_up():
    arrival = Arrival(100)
    assert arrival.refused(aged(60), 100.2, WHY)
    assert arrival.in_doubt
    assert arrival.verdict(100.3) is None
    assert arrival.verdict(100.2 + GRACE_S) == WHY


def test_a_peer_that_was_there_stays_whatever_age_is_claimed():
    arrival = Arrival(0)
    assert not arrival.refused(aged(10**9, links=5), NEW_FOR_S, WHY)
    assert arrival.verdict(1000) is None


def test_a_newcomer_that_finds_its_table_stays_though_a_stranger_came_first():
    arrival = Arrival(100)
    arrival.refused(aged(10**6), 100.1, WHY)
    arrival.linked(aged(30), 100.5)
    assert not arrival.in_doubt
    assert arrival.verdict(1000) is None


def test_two_newcomers_with_one_mistake_both_go_and_the_opener_stays():
    newcomer, opener = Arrival(100), Arrival(99.5)
    assert not opener.refused(aged(0.1, links=1), 100.1, WHY)
    newcomer.linked(aged(0.1), 100.1)
    newcomer.refused(aged(60), 100.2, WHY)
    assert newcomer.verdict(110) == WHY


def test_among_peers_that_start_together_those_who_agree_stay():
    alone, paired = Arrival(99.95), Arrival(100)
    paired.refused(aged(0.15), 100.1, WHY)
    paired.linked(aged(0.2), 100.2)
    alone.refused(aged(1, links=1), 101, WHY)
    assert (alone.verdict(110), paired.verdict(110)) == (WHY, None)


moments = st.floats(0, 3)


@given(moments, moments, st.lists(st.tuples(moments, moments, moments), min_size=1, max_size=3))
def test_two_lone_peers_never_both_go_and_never_the_earlier(one_at, other_at, meetings):
    one, other = Arrival(one_at), Arrival(other_at)
    for after, there, back in sorted(meetings):
        sent = max(one_at, other_at) + after
        other.refused(hello_of(SOMEBODY, "t", age_ms=one.age_ms(sent)), sent + there, WHY)
        reply = hello_of(SOMEBODY, "t", age_ms=other.age_ms(sent + there))
        one.refused(reply, sent + there + back, WHY)
    earlier = one if one_at <= other_at else other
    assert earlier.verdict(100) is None

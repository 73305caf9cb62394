from p2pcards.net.discovery.mdns import Backoff


def waits(backoff, count, in_lobby, now=0.0):
    found = []
    for _ in range(count):
        found.append(backoff.due_at(in_lobby=in_lobby) - now)
        backoff.asked(now := now + found[-1])
    return found


def test_during_a_game_each_wait_is_twice_the_last_up_to_an_hour():
    assert waits(Backoff(0.0), 13, in_lobby=False) == [2**n for n in range(1, 12)] + [3600, 3600]


def test_in_a_lobby_the_wait_stops_growing():
    assert waits(Backoff(0.0), 5, in_lobby=True) == [2, 4, 7, 7, 7]


def test_back_in_the_lobby_a_long_wait_is_cut_short():
    backoff = Backoff(0.0)
    asked_at = sum(waits(backoff, 9, in_lobby=False))
    assert backoff.due_at(in_lobby=True) == asked_at + 7


def test_a_game_after_a_long_lobby_backs_off_from_where_the_lobby_was():
    backoff = Backoff(0.0)
    now = sum(waits(backoff, 50, in_lobby=True))
    assert waits(backoff, 3, in_lobby=False, now=now) == [14, 28, 56]

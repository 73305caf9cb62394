"""A page that stays away, on a clock that need not be waited for."""

import pytest
import trio
from trio.testing import MockClock

from p2pcards.web.limits import MAX_AWAY_S
from p2pcards.web.page_link import SILENCE_S, PageLink
from tests.cli.tables import deal, lobby_of, start_of
from tests.web.pages import lone_seat


def seat_after(silence_s, *events):
    seat = lone_seat()

    async def wait():
        page = PageLink(seat, "tab", trio.Lock())
        for event in events:
            seat.hear(event)
        await trio.sleep(silence_s)
        page.check()
        if seat.farewell:
            await seat.run()

    trio.run(wait, clock=MockClock(autojump_threshold=0))
    return seat


def test_its_seat_is_given_up_in_the_end_and_it_is_told_why():
    seat = seat_after(SILENCE_S + MAX_AWAY_S + 1, lobby_of())
    assert seat.has_left.is_set()
    assert "away for 10 minutes" in seat.client.language.say(seat.farewell)


@pytest.mark.parametrize("has_cards", [False, True])
def test_its_seat_is_kept_until_then_and_for_as_long_as_it_has_cards(has_cards):
    events = [lobby_of(), start_of(deal("burn"))] if has_cards else [lobby_of()]
    assert not seat_after(MAX_AWAY_S * (1 + has_cards), *events).farewell

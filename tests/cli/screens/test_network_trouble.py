import pytest

from p2pcards.base.words import Words
from p2pcards.net.discovery.mdns import cannot_be_found
from p2pcards.table.core import events
from tests.cli.tables import Player, deal, lobby_of, start_of

WHY = cannot_be_found(OSError(98, "Address already in use"))  # the longest
BEGINS, ENDS = "This machine can find tables", "--connect."


@pytest.fixture
def player():
    player = Player()
    player.hear(lobby_of(), events.Notice(WHY, warning=True), events.NetworkTrouble(WHY))
    return player


def test_it_stands_whole_in_the_lobby_and_leaves_room_for_news(player):
    assert player.look().count(BEGINS) == 1
    player.now += 3600
    screen = player.hear(events.Notice(Words("Bo came back.")))
    assert all(text in screen for text in (BEGINS, ENDS, "Bo came back.", "What we play"))


def test_it_goes_as_soon_as_it_is_over(player):
    assert BEGINS not in player.hear(events.NetworkTrouble(None))


def test_it_waits_while_a_game_is_played(player):
    assert ENDS not in player.hear(start_of(deal("burn")))
    assert BEGINS in player.hear(lobby_of())

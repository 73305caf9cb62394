from collections import Counter
from dataclasses import replace

import pytest

from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.scene import Input
from p2pcards.client.language import Language
from p2pcards.client.replay import Replay, ReplayViewer
from p2pcards.games.cards import card_texts
from p2pcards.store.results import own_seat_in
from tests.cli.tables import record_of

GAMES = pytest.mark.parametrize("game", ["burn", "egyptian"])


def viewing(record, way=Input.KEYS, seat=0):
    client = Client(Language(), way)
    client.open(ReplayViewer(Replay(record), way, seat))
    return client


def after(client, *keys):
    for key in keys:
        client.press(key, 0)
    return client.scene(0)


@GAMES
def test_a_key_goes_from_each_of_my_turns_to_the_next_and_back(game):
    record = record_of(game, 3, moves=60)
    moves = enumerate(record.moves)
    mine = [seq for seq, move in moves if seq and move.player == 1 and move.do != "collect"]
    client = viewing(record, seat=1)
    assert [after(client, "n").body.seq for _ in mine] == mine
    scene = after(client, "n")
    assert (scene.body.seq, str(scene.notes[-1].words)) == (mine[-1], "Bo had no more turns.")
    assert after(client, "p").body.seq == mine[-2]


@GAMES
def test_a_phone_shows_every_card_that_the_table_does_not(game):
    record = record_of(game, 3, moves=30)
    body = after(viewing(record, Input.TOUCH), "page down").body
    view = Replay(record).after(body.seq).view(None)
    public = [*view["pile"], *view.get("trash", ())]
    public += [card for hand in view.get("hands", ()) for card in hand["up"]]
    assert body.seat is None, "so no player's own cards are left off the table"
    hidden = [card for lot in body.every_card for card in lot.cards]
    assert Counter(public + hidden) == Counter(card_texts(record.deck))


def test_a_terminal_shows_them_on_a_page():
    page = after(viewing(record_of("burn")), "e").page
    lots = [str(paragraph.text).partition(":")[0] for paragraph in page.content.paragraphs]
    assert lots[2:] == ["Bo, in hand", "Bo, face down", "The stock, from the top"]


@pytest.mark.parametrize(("you", "seat"), [(1, 1), (None, None), (7, None), ("1", None)])
def test_a_kept_game_says_which_seat_was_mine(you, seat):
    record = record_of("burn", moves=0)
    assert own_seat_in(record) is None
    assert own_seat_in(replace(record, lines=({"note": "kept", "you": you},))) == seat

"""Every screen at any size, in either language, and with no signs but ASCII."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import width

from p2pcards.base.words import Words
from p2pcards.client.language import Language
from p2pcards.table.core import events
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.wrapping import wrap
from p2pcards_protocol.lobby import Options
from p2pcards_protocol.log import Tap
from tests.cli.tables import NAMES, Player, deal, end_of, lobby_of
from tests.protocol.test_text import SPELT

SIZES = [(1, 1), (2, 40), (200, 1), (20, 5), (9, 10), (45, 19), (69, 20), (70, 20), (250, 70)]
SIZES += [(106, 35), (120, 40), (148, 45)]
CHINESE = ["林爽", "欧阳明日香" * 4, "Zoe\u0301", "🃏 Jo"]


def every_screen(names=NAMES[:4], lang="en"):
    player = Player(lang=lang)
    yield player
    player.hear(
        lobby_of(names, names[0], Options(bots=("easy",))),
        events.OtherTables((events.OtherTable("den", "burn", 3),)),
    )
    yield player
    for key in "?q":
        player.press("esc", key)
        yield player
    for game, rules in (("burn", {}), ("burn", {"two_hands": True}), ("egyptian", {})):
        player = Player(deal(game, len(names), **rules), names=names, lang=lang)
        yield player
        player.play_on(14)
        player.hear(events.RaceJudged(14, (Tap(1, 200.0), Tap(0, 0.0)), too_close=True))
        yield player
    player.hear(events.Paused(Words("Waiting for Bo."), stuck=True))
    yield player
    player.apply({"do": "stop"})
    player.hear(end_of(player.game), lobby_of(names, names[0]))
    yield player


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_row_is_as_wide_as_the_window_whatever_its_size_and_the_names(lang):
    for player in every_screen(CHINESE, lang):
        for player.size in SIZES:
            assert [width(row) for row in player.look().split("\n")] == [
                player.size[0]
            ] * player.size[1]


def test_an_ascii_console_gets_nothing_but_ascii():
    for player in every_screen():
        for player.size in ((80, 24), (40, 14), (20, 5), (120, 40)):
            assert player.look(ascii_only=True).isascii()


def test_columns_stay_aligned_beside_chinese_names():
    player = Player(deal("burn", 12), names=CHINESE * 3)
    rows = [row for row in player.look().splitlines() if "░3" in row]
    assert len(rows) == 6
    assert len({width(row[: row.rindex("░3")]) for row in rows}) == 1


@pytest.mark.parametrize("game", ["burn", "egyptian"])
@pytest.mark.parametrize("players", [7, 12])
def test_long_names_that_begin_alike_are_told_apart(game, players):
    names = ["Ann", "Christopher Robin Smith", "Christopher Robin Jones", *"DEFGHIJKL"]
    screen = Player(deal(game, players), names=names[:players]).look()
    assert re.search(r"Chris[\w ]*…th", screen)
    assert re.search(r"Chris[\w ]*…es", screen)


def test_a_right_to_left_name_keeps_apart_from_the_number_after_it():
    screen = Player(deal("egyptian", 12), names=["Ann", "בת שבע", *"CDEFGHIJKL"]).look()
    assert re.search("בת שבע\N{LEFT-TO-RIGHT MARK} +9", screen)
    assert {width(row) for row in screen.splitlines()} == {80}


def test_words_from_another_peer_cannot_steer_the_terminal():
    player = Player()
    notice = events.Notice(Words("\x1b[2J{name}\n\x9b\u2028", name="\x07\u202eevil{name}"))
    screen = player.hear(lobby_of(), notice)
    assert "evil{name}" in screen
    assert screen.replace("\n", "").isprintable()


def test_what_the_console_cannot_encode_keeps_its_width():
    sheet = Sheet(8, 1, Language(), encoding="latin-1")
    sheet.put(0, 0, "é林爽|")
    assert list(sheet.runs()) == [[("plain", "é????|  ")]]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(-2, 12), st.text("a林e\u0301\u200d🃏\ufe0f♥ ", max_size=8))))
def test_text_laid_over_text_never_leaves_half_a_character(writes):
    sheet = Sheet(10, 1, Language())
    for x, text in writes:
        sheet.put(x, 0, text)
    ((run,),) = sheet.runs()
    assert width(run[1]) == 10


def test_chinese_wraps_between_characters_but_not_before_a_stop():
    assert wrap("明牌和暗牌。Enter 出牌", 10) == ("明牌和暗", "牌。Enter", "出牌")


@pytest.mark.parametrize("name", SPELT.values(), ids=SPELT)
def test_a_name_is_shown_as_spelt(name):
    screen = Player(deal("burn"), names=["Ann", name]).look()
    assert name in screen
    assert {width(row) for row in screen.split("\n")} == {80}

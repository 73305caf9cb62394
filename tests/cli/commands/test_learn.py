import re
import socket

import pytest
from typer.testing import CliRunner

from p2pcards.client.language import Language
from p2pcards.games.catalog import GAMES
from p2pcards_cli.main import build_app
from p2pcards_cli.screens.lesson import LessonPage
from p2pcards_cli.screens.sheet import Sheet


def learn(*arguments, typed):
    return CliRunner().invoke(build_app(("learn",)), ["learn", *arguments], input=typed)


@pytest.mark.parametrize("game", GAMES)
def test_enter_alone_finishes_with_no_socket_and_no_data_folder(game, monkeypatch, tmp_path):
    monkeypatch.setattr(socket, "socket", None)
    result = learn(game, typed="\n" * 200)
    assert result.exit_code == 0
    assert "You are ready to play." in result.stdout
    assert not (tmp_path / "home").exists()


def test_typed_moves_are_made_and_wrong_ones_explained():
    said = learn("egyptian", typed="what\n\n\n\u3000\nq\n\n").stdout
    assert "a double: " in said
    assert "You tapped the double" in said
    assert said.count("To tap, type a space") == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_chinese_lesson_has_no_english_but_commands_and_names(game):
    said = learn(game, "--lang", "zh", typed="\n" * 200).stdout
    assert set(re.findall("[a-z]{3,}", said)) <= {"rules", "take", "play", "pcards"}


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("game", GAMES)
def test_the_page_shows_each_tip_whole_above_the_real_cards(game, lang):
    closed, language, now = [], Language(lang), 1.0
    page = LessonPage(game, language, now, lambda: closed.append(True))
    lesson = page._lesson
    while not closed:
        now += 2
        page.paint(sheet := Sheet(80, 24, language), now)
        screen = "".join(text for row in sheet.runs() for _, text in row).replace(" ", "")
        assert language.say(lesson.tip.words).replace(" ", "") in screen
        assert "╭───" in screen
        page.press(" " if lesson.turn.contested else "enter", now)
    assert lesson.turn.view["places"] == [1, 2]

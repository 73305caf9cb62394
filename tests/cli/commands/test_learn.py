import re
import socket

import pytest
from typer.testing import CliRunner

from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.scene import Input
from p2pcards.client.language import Language
from p2pcards.client.lesson import Lesson
from p2pcards.games.catalog import GAMES
from p2pcards_cli.main import build_app
from p2pcards_cli.screens.scene_screen import SceneScreen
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
    language, now = Language(lang), 1.0
    client = Client(language, Input.KEYS)
    client.open(Lesson(game, Input.KEYS, now))
    screen = SceneScreen(client)
    while client.has_anything_open:
        now += 2
        screen.paint(sheet := Sheet(80, 24, language), now)
        screen.shown(now)
        scene = client.on_screen
        text = "".join(text for row in sheet.runs() for _, text in row).replace(" ", "")
        assert language.say(scene.guide).replace(" ", "") in text
        assert "╭───" in text
        screen.press(" " if scene.body.practice_call else "enter", now)
    assert str(scene.guide).startswith("You won!")

import io
import re
import sys

import polib
import pytest

from p2pcards.base.words import Words
from p2pcards.client.language import language, needs_ascii, say, use_language
from tests.cli.tables import Player, deal
from tests.client.sentences import CATALOGUE, templates

BLANK = re.compile(r"\{\w+\}")


def test_the_catalogue_has_every_sentence_with_its_blanks_and_no_other():
    translated = {
        entry.msgid: entry.msgstr for entry in polib.pofile(str(CATALOGUE)) if entry.msgstr
    }
    assert set(translated) == set(templates()), "run: python -m tests.client.sentences"
    for english, chinese in translated.items():
        assert set(BLANK.findall(chinese)) == set(BLANK.findall(english)), english


@pytest.mark.parametrize(
    ("env", "chosen", "spoken"),
    [
        ({"LANG": "zh_CN.UTF-8"}, None, "zh"),
        ({"LANG": "zh_TW.UTF-8", "LC_ALL": "en_GB.UTF-8"}, None, "en"),
        ({"LANGUAGE": "fr:zh_CN:en"}, None, "zh"),
        ({"LANG": "zh_CN.UTF-8", "TERM": "linux"}, None, "en"),
        ({"LANG": "de_DE.UTF-8"}, None, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "en", "en"),
        ({}, "ZH-cn", "zh"),
    ],
)
def test_the_language_comes_from_the_option_or_else_the_locale(monkeypatch, env, chosen, spoken):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    use_language(chosen)
    assert language() == spoken


@pytest.mark.parametrize(
    ("encoding", "spoken", "in_ascii"),
    [("utf-8", "zh", False), ("gbk", "zh", True), ("cp437", "en", True), ("ascii", "en", True)],
)
def test_a_console_gets_what_it_can_print(monkeypatch, encoding, spoken, in_ascii):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    use_language("zh")
    assert (language(), needs_ascii()) == (spoken, in_ascii)


def test_a_sentence_that_a_newer_peer_sends_is_shown_as_it_came():
    use_language("zh")
    assert say(Words("Unheard of {what}", what=Words("Pile"))) == "Unheard of 牌堆"


@pytest.mark.parametrize(("game", "words"), [("burn", "暗牌"), ("egyptian", "洋式拉大车")])
def test_a_chinese_screen_has_no_english_but_names(game, words):
    use_language("zh")
    screen = Player(deal(game)).play_on(12)
    assert words in screen
    assert set(re.findall("[A-Za-z]{2,}", screen)) <= {"Ann", "Bo", "Burn", "party"}

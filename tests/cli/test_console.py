import io
import sys

import pytest

from p2pcards_cli.console import language_for, needs_ascii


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
    assert language_for(chosen).code == spoken


@pytest.mark.parametrize(
    ("encoding", "spoken", "in_ascii"),
    [("utf-8", "zh", False), ("gbk", "zh", True), ("cp437", "en", True), ("ascii", "en", True)],
)
def test_a_console_gets_what_it_can_print(monkeypatch, encoding, spoken, in_ascii):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert (language_for("zh").code, needs_ascii()) == (spoken, in_ascii)

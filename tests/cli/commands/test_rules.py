from pathlib import Path

import pytest
from typer.testing import CliRunner

from p2pcards.client.catalog import rulebook_of
from p2pcards.games.catalog import GAMES
from p2pcards_cli.main import build_app
from p2pcards_cli.screens.catalog import painter_of
from p2pcards_cli.screens.listed_game import paint_listed_game


def rules(*arguments):
    return CliRunner().invoke(build_app(("rules",)), ["rules", *arguments])


def test_the_manual_has_the_same_rules():
    manual = Path(__file__).parents[3] / "docs" / "rules.md"
    assert manual.read_text(encoding="utf-8") == rules().stdout, "p2pcards rules > docs/rules.md"


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_screen_and_a_page_with_each_setting(game):
    page = rules(game).stdout
    assert painter_of(game) is not paint_listed_game
    assert [name for name in GAMES if f"## {rulebook_of(name).title}\n" in page] == [game]
    assert all(f"`{setting.key}`" in page for setting in GAMES[game].settings)
    assert "Ruling: " in page
    assert "Lin Shuang" in page


def test_an_unknown_game_is_answered_with_the_known_ones():
    assert "burn, egyptian" in str(rules("poker").exception.words)


def test_an_unknown_language_is_wrong_usage():
    result = rules("--lang", "fr")
    assert result.exit_code == 2
    assert "en or zh" in result.stderr

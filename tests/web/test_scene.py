"""The scenes that pages are sent, with no server."""

import json
import re

import pytest

from p2pcards import BadRules
from p2pcards.base.words import Words
from p2pcards.client.interaction.scene import Input
from p2pcards.games.catalog import find_game
from p2pcards.table.core import events
from p2pcards.web.labels import describe_labels, language_for_page
from p2pcards.web.routes import page_files
from p2pcards.web.scene import scene_as_json
from p2pcards_protocol.lobby import Options
from tests.cli.tables import deal, lobby_of, sound_move, start_of, turn_of
from tests.client.buttons import Buttons
from tests.web.crowded import PARTY, Viewer
from tests.web.pages import as_a_page_reads

FOR_TERMINALS = re.compile(r"Enter|Space|[Pp]ress |--\w|`")
VARIANTS = [
    ("burn", {"two_hands": True, "voluntary_pickup": True}),
    ("egyptian", {"top_bottom": True, "runs": True}),
]


def scenes(name, rules, language):
    """The lobby, the pages to read, and each turn of a game."""
    buttons, game = (
        Buttons(lobby_of(options=Options(name, rules)), way=Input.TOUCH),
        deal(name, 3, **rules),
    )

    def scene():
        return as_a_page_reads(scene_as_json(buttons.scene, language_for_page(language)))

    yield scene()
    for page in ("help", "history", "scores", "menu"):
        buttons.press(page)
        yield scene()
        buttons.press("close")
    buttons.hear(start_of(game))
    for seq in range(60):
        buttons.hear(turn_of(game, seq))
        yield scene()
        if not game.over:
            game.apply(sound_move(game))


@pytest.mark.parametrize(("name", "rules"), VARIANTS)
def test_no_scene_names_a_key_or_a_flag(name, rules):
    assert FOR_TERMINALS.findall(json.dumps(list(scenes(name, rules, "en")))) == []


@pytest.mark.parametrize(("name", "rules"), VARIANTS)
def test_a_scene_has_every_field_that_the_page_reads(name, rules):
    types = b"".join(page_files()[path][0] for path in ("/types.js", f"/games/{name}.js")).decode()

    def fields(kind):
        typedef = re.search(rf"@typedef {{object}} {kind}\n(.*?)\*/", types, re.DOTALL)[1]
        return set(re.findall(r"@property {.*} (\w+)(?: [A-Z].*)?\n", typedef))

    scene = list(scenes(name, rules, "zh"))[-1]
    assert fields("Scene") == {*scene, "number", "you", "poll", "bells"}
    assert fields("Game") == set(scene["body"])
    assert {"prompt"} < fields(f"{name.title()}Table") <= set(scene["body"]["table"])


def test_a_game_that_brings_only_rules_has_a_scene(third_game):
    assert list(scenes(third_game.name, {}, "en"))[-1]["body"]["table"]["facts"]


def test_the_page_asks_only_for_labels_that_there_are():
    source = b"".join(body for body, _ in page_files().values()).decode()
    asked = {
        *re.findall(r'(?<!")\btext\.([a-z_]+)', source),
        *re.findall(r'data-label="(\w+)', source),
    }
    assert "sit_down" in asked
    assert asked <= set(describe_labels("zh")["text"])


def test_a_shared_screen_leaves_an_old_result_when_the_rules_change():
    screen = Viewer(PARTY[:3], watching=True).dealt("burn").finished()
    assert screen.in_lobby().json()["body"]["kind"] == "results"
    assert screen.in_lobby(blind=4).json()["body"]["kind"] == "lobby"


def test_each_rival_s_row_has_their_move_only_until_you_have_made_yours():
    def lasts():
        return [hand["last"] for hand in mei.json()["body"]["table"]["hands"][1:]]

    mei = Viewer(PARTY[:6]).dealt("burn").to_your_turn(24)
    assert [last["words"] or last["cards"] for last in lasts()] == [
        ["QS"],
        ["QC"],
        ["KC"],
        "took 6",
        ["6S", "6C"],
    ]
    mei.play(lambda game: game.view(0)["turn"] != 0)
    assert lasts() == [None] * 5


def test_a_page_that_has_too_few_decks_is_not_told_to_type_a_setting():
    with pytest.raises(BadRules) as refusal:
        find_game("burn").settle_rules(8, {"decks": 1})
    assert "decks=" not in language_for_page("en").say(refusal.value.words)


def test_the_moves_of_a_game_that_was_called_off_can_still_be_read():
    mei = Viewer(PARTY[:2]).dealt("burn").to_your_turn(6)
    mei.hear(events.GameCalledOff(Words("Called off.")))
    assert "Christopher played" in str(mei.in_lobby().opening("history").json()["page"])


def test_the_invitation_names_the_scanners_that_do_not_work():
    advice = Viewer(PARTY[:2]).in_lobby().opening("invitation").json()["page"]["content"]["advice"]
    assert "Camera app or a browser, not WeChat or Control Centre" in advice


def test_the_page_s_styles_need_no_newer_browser_than_it_asks_for():
    styles = b"".join(body for path, (body, _) in page_files().items() if path.endswith(".css"))
    assert b".felt" in styles
    assert re.findall(rb":has\(|@container|@layer|subgrid|\d[dsl]vh|color-mix", styles) == []

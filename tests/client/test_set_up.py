"""The lobby's short choice, the settings behind it, and saved set-ups, at a simulated table."""

import pytest
from msgspec.structs import astuple, replace

from p2pcards.client.interaction.scene import Input
from p2pcards.client.interaction.typed_lines import type_line
from p2pcards.client.set_up.options import option_rows
from p2pcards.client.set_up.summary import changed_rules
from p2pcards.games.burn.powers import POWER_KEYS
from p2pcards.games.catalog import GAMES, PRESETS
from p2pcards.peer.commands import DeleteSetUp, SaveSetUp
from p2pcards.table.core import commands, events
from p2pcards.table.core.options import differences
from p2pcards.table.core.set_ups import LAST, SavedSetUp, set_up_of, whole_rules
from p2pcards.table.lobby.requests import with_change
from p2pcards_protocol.lobby import Options, Wish
from tests.cli.tables import Player, key_of, lobby_of
from tests.client.buttons import Buttons

LAST_TIME = set_up_of(Options("egyptian", players=2, pace_ms=300), {"burn": {"blind": 5}})
SUNDAY = set_up_of(Options("burn", {"skip_card": "J"}, first_to=5), {})
KEPT = events.SetUpsListed((SavedSetUp(LAST, LAST_TIME), SavedSetUp("Sunday", SUNDAY)))


class AtTheLobby(Player):
    """Somebody at the full screen, whose changes a host makes at once."""

    def __init__(self, options=None, you="Ann", **details):
        super().__init__(**details)
        self.name, self.shown = you, lobby_of(you=you, options=options)
        self.hear(self.shown, KEPT)

    @property
    def options(self):
        return self.shown.lobby.options

    @property
    def plays(self):
        return self.shown.game, changed_rules(self.shown.game, self.options.rules)

    def press(self, *keys):
        for key in keys:
            self.calls.clear()
            super().press(key)
            for change in (one for one in self.calls if isinstance(one, commands.OptionChange)):
                lobby = with_change(self.shown.lobby, change)
                shown = lobby_of(you=self.name, options=lobby.options)
                self.shown = events.LobbyShown(lobby, *astuple(shown)[1:])
                self.hear(self.shown)
        return self.look()

    def point_at(self, words):
        for _ in range(40):
            if any(words in part[:30] for part in self.look().split("►")[1:]):
                return self
            self.press("down")
        raise AssertionError(self.look())

    def current(self):
        return [row.target for row in self.client.scene(self.now).body.choices if row.is_current]


def test_the_lobby_opens_on_the_short_choice_and_enter_is_still_ready():
    ann = AtTheLobby()
    names = "• Burn, the original|Palace|Shithead|Egyptian World, the original|Egyptian Ratscrew"
    seen = ann.look()
    assert [
        name for name in f"{names}|Sunday|Same as last time".split("|") if name not in seen
    ] == []
    assert "Two hands" not in seen
    ann.press("enter")
    assert ann.calls == [commands.SetReady(True)]


@pytest.mark.parametrize("name", PRESETS)
def test_enter_chooses_the_preset_that_is_pointed_at_and_is_then_ready_again(name):
    ann = AtTheLobby(Options(rules={"blind": 6}, pace_ms=300))
    ann.point_at(name.capitalize()).press("enter")
    assert (ann.plays, ann.options.pace_ms, ann.current()) == (PRESETS[name], 300, [name])
    ann.press("enter")
    assert ann.calls == [commands.SetReady(True)]


def test_a_saved_set_up_brings_its_options_and_the_other_games_rules_but_does_not_deal():
    ann = AtTheLobby()
    ann.point_at("Same as last").press("enter")
    assert (ann.plays, ann.options.pace_ms, ann.options.players) == (("egyptian", {}), 300, None)
    ann.press("right")
    assert ann.plays == ("burn", {"blind": 5})


def test_own_rules_that_were_never_saved_can_be_chosen_again():
    ann = AtTheLobby(Options(rules={"reverse_card": "9"}))
    ann.point_at("Palace").press("enter")
    ann.point_at("Burn, own rules").press("enter")
    assert ann.plays == ("burn", {"reverse_card": "9"})


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", PRESETS)
def test_a_guest_sees_every_difference_from_the_original_at_once(name, lang):
    game, rules = PRESETS[name]
    bo = AtTheLobby(Options(game, rules, first_to=5), you="Bo", lang=lang)
    rows = [row for row in option_rows(bo.shown) if row.is_changed]
    assert len(rows) == len(rules) + 1
    assert all(bo.client.language.say(row.label.name) in bo.look() for row in rows)
    bo.press("c", "enter", "tab", "right")
    assert (bo.plays, bo.calls) == (PRESETS[name], [])


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("game", GAMES)
def test_every_setting_fits_80_by_24_whole(game, lang):
    ann = AtTheLobby(Options(game), lang=lang)
    seen, say = ann.press("c"), ann.client.language.say
    labels = [row.label.power or row.label.name for row in option_rows(ann.shown)]
    assert "…" not in seen
    assert {say(label) for label in labels if say(label) not in seen} <= {"reverses", "转向"}


def test_a_rank_takes_a_power_from_another_and_gives_up_its_own():
    ann = AtTheLobby()
    ann.press("c")
    assert "skips, in place of 8" in ann.point_at("10 ").press("enter")
    ann.point_at("skips").press("enter")
    assert ann.plays == ("burn", {"skip_card": "T", "burn_card": "none"})
    ann.press("enter")
    ann.point_at("plain").press("enter")
    assert [ann.shown.rules[key] for key in POWER_KEYS] == ["2", "3", "7", "none", "none", "none"]
    assert "Burn, own rules" in ann.press("esc")


def test_a_double_press_on_a_rank_changes_nothing():
    ann = AtTheLobby()
    ann.press("c", "enter", "enter", "down", "down", "enter", "enter")
    assert ann.plays == ("burn", {})


def test_saving_and_deleting_ask_before_they_lose_a_set_up():
    ann = AtTheLobby()
    ann.press("k", *"Monday", "enter")
    assert ann.calls == [SaveSetUp("Monday")]
    assert "Replace the set-up Sunday?" in ann.press("k", *"SUNDAY", "enter")
    assert ann.calls == []
    ann.press("y")
    assert ann.calls == [SaveSetUp("SUNDAY")]
    assert "Delete the set-up Sunday?" in ann.point_at("Sunday").press("x")
    ann.press("y")
    assert ann.calls == [DeleteSetUp("Sunday")]


def test_typed_lines_list_choose_save_and_delete():
    ann = Buttons(lobby_of(), KEPT, way=Input.SCRIPT)
    told = type_line(ann.client, "c poker", ann.now)
    assert "burn, palace, shithead, egyptian, ratscrew, Sunday, last" in str(told[0])
    for line in ("c PALACE", "save Big night", "delete Sunday"):
        type_line(ann.client, line, ann.now)
    palace = commands.SetUp(Options(*PRESETS["palace"]))
    assert ann.calls == [palace, SaveSetUp("Big night"), DeleteSetUp("Sunday")]


def test_a_typed_step_passes_over_the_ranks_that_have_a_power():
    row = next(row for row in option_rows(lobby_of()) if row.key == "rule skip_card")
    assert (row.previous.value, row.next.value) == ("6", "9")


def test_a_late_comers_preset_is_told_as_one_thing_to_both_sides():
    palace = Options("burn", whole_rules(Options(*PRESETS["palace"])))
    shown = lobby_of()
    wished = replace(shown, lobby=replace(shown.lobby, wishes=(Wish(key_of("Bo"), palace),)))
    assert "Bo came asking for Palace. Change" in str(Buttons(wished).scene.dialog.lines[0])
    (told,) = differences(palace, shown.lobby.options, shown.rules)
    assert "other rules" in str(told)
    assert list(differences(palace, palace, palace.rules)) == []


def test_a_small_window_scrolls_to_every_setting():
    ann = AtTheLobby(size=(44, 14))
    assert "↓ more" in ann.press("c")
    seen = ann.press("up")
    assert ("► Wait for absent players" in seen, "↓ more" in seen) == (True, False)

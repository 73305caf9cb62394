"""Presets, saved set-ups and powers, as a lobby takes them."""

from p2pcards.client.evening.options import option_rows
from p2pcards.client.evening.set_ups import differences_from_original, rules_name, set_up_choices
from p2pcards.table.core import commands
from p2pcards.table.core.options import merged
from p2pcards.table.core.set_ups import LAST, SavedSetUp, set_up_of
from p2pcards_protocol.lobby import Options
from tests.sim.world import World
from tests.table.lobby.test_lobby import gather, lobby

SAVED = [
    SavedSetUp(
        LAST, set_up_of(Options("egyptian", players=2, pace_ms=300), {"burn": {"blind": 5}})
    ),
    SavedSetUp("Sunday", set_up_of(Options("burn", {"skip_card": "J"}, first_to=5), {})),
]


def choices(machine):
    return {choice.key: choice for choice in set_up_choices(lobby(machine).lobby, SAVED)}


def asked(opener, change):
    opener.submit(change)
    opener.world.run(0.1)
    return lobby(opener)


def test_each_choice_sets_the_table_up_and_is_then_the_current_one():
    ann, bo = gather(World(), "Ann", "Bo")
    assert list(choices(ann)) == [
        "burn",
        "palace",
        "shithead",
        "egyptian",
        "ratscrew",
        "Sunday",
        LAST,
    ]
    for key in ("palace", "shithead", "ratscrew", "Sunday", "burn"):
        asked(ann, choices(ann)[key].change)
        assert [each for each, choice in choices(bo).items() if choice.is_current] == [key]


def test_a_saved_set_up_brings_its_options_and_the_other_games_rules_but_does_not_deal():
    ann, _ = gather(World(), "Ann", "Bo")
    shown = asked(ann, choices(ann)[LAST].change)
    assert (shown.game, shown.lobby.options.pace_ms, ann.match) == ("egyptian", 300, None)
    assert asked(ann, commands.SetGame("burn")).rules["blind"] == 5


def test_only_the_opener_sets_the_table_up():
    _, bo = gather(World(), "Ann", "Bo")
    assert asked(bo, choices(bo)["ratscrew"].change).game == "burn"


def test_a_step_passes_over_ranks_with_a_power_and_a_pick_takes_one():
    ann, bo = gather(World(), "Ann", "Bo")
    row = next(row for row in option_rows(lobby(ann)) if row.key == "rule skip_card")
    assert (row.previous.value, row.next.value) == ("6", "9")
    ten = next(choice for choice in row.choices if choice.value == "10")
    assert str(ten.note) == "Burn card: none"
    asked(ann, ten.change)
    rules = lobby(bo).lobby.options.rules
    assert [*map(str, differences_from_original("burn", rules))] == [
        "Skip card: 10",
        "Burn card: none",
    ]
    assert (str(rules_name("burn", rules)), lobby(bo).blocked) == ("Burn, own rules", False)


def test_options_that_meet_take_one_sides_powers():
    ours, theirs = (
        Options(rules={"reverse_card": "9"}),
        Options(rules={"skip_card": "9", "blind": 4}),
    )
    assert merged(ours, theirs).rules == {"reverse_card": "9", "blind": 4}

"""Presets and saved set-ups, as a lobby takes them."""

from p2pcards.games.catalog import GAMES, PRESETS
from p2pcards.table.core import commands
from p2pcards.table.core.options import merged
from p2pcards.table.core.set_ups import preset, set_up_of
from p2pcards_protocol.lobby import Options
from tests.sim.world import World
from tests.table.lobby.test_lobby import gather, lobby


def asked(machine, change):
    machine.submit(change)
    machine.world.run(0.1)
    return lobby(machine)


def test_a_preset_takes_the_place_of_all_the_rules_before_it():
    ann, bo = gather(World(), "Ann", "Bo")
    for name in ("palace", "shithead", "ratscrew"):
        asked(ann, preset(name))
        game, rules = PRESETS[name]
        assert (lobby(bo).game, lobby(bo).rules) == (game, GAMES[game].settle_rules(2, rules))


def test_a_saved_set_up_brings_its_options_and_the_other_games_rules():
    ann, _ = gather(World(), "Ann", "Bo")
    shown = asked(ann, set_up_of(Options("egyptian", pace_ms=300), {"burn": {"blind": 5}}))
    assert (shown.game, shown.lobby.options.pace_ms) == ("egyptian", 300)
    assert asked(ann, commands.SetGame("burn")).rules["blind"] == 5


def test_only_the_opener_sets_the_table_up():
    _, bo = gather(World(), "Ann", "Bo")
    assert asked(bo, preset("ratscrew")).game == "burn"


def test_options_that_meet_take_one_sides_powers():
    ours = Options(rules={"reverse_card": "9"})
    theirs = Options(rules={"skip_card": "9", "blind": 4})
    assert merged(ours, theirs).rules == {"reverse_card": "9", "blind": 4}

import json
import subprocess
import sys

import pytest

from p2pcards.table.core import events
from p2pcards_cli.headless import as_json
from p2pcards_protocol.log import Tap

BOT = (sys.executable, "-m", "p2pcards_cli", "bot", "--no-discovery", "--port", "0", "--json")
ALONE = (*BOT, "--interface", "127.0.0.1", "--bots", "1", "--players", "2")


def events_of(*flags):
    done = subprocess.run([*ALONE, *flags], capture_output=True, timeout=120, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_only_a_stand_ins_moves_and_taps_have_a_mark():
    flip = {"player": 0, "do": "flip"}
    assert as_json(events.MoveMade(1, flip)) == {"event": "move", "seq": 1, **flip}
    assert as_json(events.MoveMade(1, flip, stand_in=True))["stand_in"] is True
    race = events.RaceJudged(2, (Tap(0, 1.0, stand_in=True), Tap(1, 9.0)), too_close=False)
    assert as_json(race)["taps"] == [
        {"player": 0, "ms": 1.0, "stand_in": True},
        {"player": 1, "ms": 9.0},
    ]


def test_a_bot_plays_until_the_evening_is_won():
    told = events_of("--first-to", "2", "--pace", "0", "--max-moves", "20")
    kinds = [event["event"] for event in told]
    assert kinds.count("result") >= 2
    assert kinds.index("evening_won") > len(kinds) - 3
    assert told[kinds.index("evening_won")]["points"] == 2


def test_the_clock_stops_a_game():
    moves = [one for one in events_of("egyptian", "--minutes", "0.01") if one["event"] == "move"]
    assert moves[-1]["do"] == "stop"
    assert len(moves) < 10


@pytest.mark.parametrize("flags", [("--minutes", "nan"), ("--first-to", "-1")])
def test_a_limit_out_of_range_is_wrong_usage(flags):
    done = subprocess.run([*ALONE, *flags], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert f"{flags[0]} must be from 0" in done.stderr

import json
import sys
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.scene import Input
from p2pcards.client.language import Language
from p2pcards.client.replay import Replay, ReplayViewer
from p2pcards.store.record_files import write_record
from p2pcards_cli.main import build_app
from p2pcards_cli.screens.scene_screen import SceneScreen
from p2pcards_cli.screens.sheet import Sheet
from tests.cli.tables import record_of


def replay(*arguments):
    return CliRunner().invoke(build_app(("replay",)), ["replay", *map(str, arguments)])


@pytest.fixture
def saved(tmp_path):
    def save(record, name="game.jsonl"):
        write_record(record, tmp_path / name)
        return tmp_path / name

    return save


def test_json_has_a_line_for_each_file_and_goes_on_after_an_error(saved, tmp_path):
    burn, egyptian = record_of("burn"), record_of("egyptian", moves=5)
    broken = saved(record_of("egyptian", moves=1), "broken.jsonl")
    broken.write_text(broken.read_text() + '\n{"player":0,"do":"flip"}\n')
    result = replay(
        saved(burn), broken, tmp_path / "none", tmp_path, saved(egyptian, "e"), "--json"
    )
    first, illegal, missing, folder, last = map(json.loads, result.stdout.splitlines())
    assert (first, last) == (burn.replay().state(), egyptian.replay().state())
    assert illegal == {"error": "It is not your turn.", "line": 4}
    assert missing["line"] == folder["line"] == 1
    assert "broken.jsonl, line 4: It is not your turn." in result.stderr
    assert result.exit_code == 1


def test_a_whole_game_is_told_to_its_result(saved):
    record = record_of("burn", seed=3)
    result = replay(saved(record))
    lines = result.stdout.splitlines()
    winner = record.players[record.replay().places.index(1)]
    assert lines[0] == "Burn begins: Ann, Bo."
    assert len(lines) == len(record.moves) + 3
    assert f" {winner} won! " in lines[-1]
    assert f"Places: 1st {winner}, 2nd " in lines[-1]
    assert "went out" in lines[-1]
    assert result.exit_code == 0


def test_a_cut_game_ends_with_the_table_as_it_stands(saved):
    told = replay(saved(record_of("egyptian", moves=1)), "--ascii").stdout
    assert "Ann: 25 cards." in told
    assert told.isascii()


def test_race_notes_are_shown_and_senseless_ones_passed_over(saved):
    record = record_of("egyptian", moves=3)
    notes = (
        {"note": "race", "seq": 2, "taps": [{"player": 1, "ms": 212.3}, {"player": 0, "ms": 219}]},
        {"note": "race", "seq": 3, "taps": [{"player": 7, "ms": 1}]},
        {"note": "race", "seq": [], "taps": "x"},
        {"note": "race", "seq": 1, "taps": []},
        {"note": ["race"]},
    )
    told = replay(saved(replace(record, lines=record.lines + notes))).stdout
    assert told.count("Taps:") == told.count("Taps: Bo 212 ms, Ann 219 ms.") == 1


@pytest.mark.parametrize(("slower_ms", "too_close"), [(212.9, True), (213.4, False)])
def test_a_race_too_close_to_measure_is_owned_up_to_as_at_the_table(saved, slower_ms, too_close):
    record = record_of("egyptian", moves=3)
    taps = [{"player": 1, "ms": 212.3}, {"player": 0, "ms": slower_ms}]
    note = {"note": "race", "seq": 2, "taps": taps}
    told = replay(saved(replace(record, lines=(*record.lines, note)))).stdout
    assert "Taps: Bo 212 ms, Ann 213 ms." in told
    assert ("Closer than can be measured!" in told) == too_close


def test_names_in_a_record_stay_text(saved):
    record = replace(record_of("burn", moves=4), players=("\x1b[2J\u202eA\nB", "林" * 200))
    told = replay(saved(record)).stdout
    assert told.replace("\n", "").isprintable()
    assert told.splitlines()[0] == f"Burn begins: [2JA B, {'林' * 24}."


def test_any_move_can_be_gone_to_in_any_order():
    record = record_of("burn", 12, moves=450, two_hands=True)
    moves, stepper = record.moves, Replay(record)
    assert len(moves) > 400
    for seq in (len(moves), 0, 401, 199, 200, 400):
        assert stepper.after(seq).state() == replace(record, lines=moves[:seq]).replay().state()


def test_playing_by_itself_stops_at_the_end():
    client = Client(Language(), Input.KEYS)
    client.open(ReplayViewer(Replay(record_of("burn", moves=3)), Input.KEYS))
    page, now = SceneScreen(client), 1.0
    page.press(" ", now)
    steps = 0
    while now := page.paint(sheet := Sheet(80, 24, Language()), now):
        steps += 1
    assert steps == 2
    assert "move 3 of 3" in "".join(text for _, text in next(sheet.runs()))


def test_a_game_that_was_forfeited_in_a_contest_is_not_told_as_won(saved):
    record = record_of("burn", seed=3)
    winner = record.replay().places.index(1)
    name, fault = record.players[winner], {"player": winner, "seq": 0, "why": "?", "count": 1}
    seats = [0] * len(record.players)
    note = {"note": "contest", "game": 1, "places": seats, "seeds": seats, "faults": [fault]}
    assert f"{name} won!" in replay(saved(record)).stdout
    told = replay(saved(replace(record, lines=(*record.lines, note)))).stdout
    assert f"{name} was at fault, and so forfeited the game." in told
    assert f"{name} won!" not in told


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("status", [0, 130], ids=["q", "SIGTERM"])
def test_stepping_through_at_a_terminal(saved, status):
    from tests.cli.terminal import END, LEFT, P2PCARDS, RIGHT, PseudoTerminal

    record = record_of("burn", seed=3)
    with PseudoTerminal([*P2PCARDS, "replay", saved(record)]) as terminal:
        last = len(record.moves)
        for keys, wanted in (
            ("", "move 0 of"),
            (RIGHT * 3, "move 3 of(?s:.*)Ann played"),
            (END, "won!"),
            (LEFT, f"move {last - 1} of {last}"),
        ):
            terminal.press(keys)
            terminal.wait_for(wanted)
        if status:
            terminal.process.terminate()
        else:
            terminal.press("q")
        assert terminal.wait() == status
        assert terminal.is_restored()

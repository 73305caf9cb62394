"""The real `p2pcards play`, through a real pseudo-terminal or pipes."""

import json
import re
import signal
import subprocess
from time import perf_counter, sleep

import pytest

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from p2pcards.games.cards import fresh_deck, parse_cards
from p2pcards.games.records import Record
from p2pcards.store.record_files import read_record, write_record
from tests.cli.terminal import CTRL_C, ENTER, P2PCARDS, PseudoTerminal

PLAY = (*P2PCARDS, "play", "--no-discovery", "--port", "0", "--name", "Ann")
AGAINST_A_BOT = (*PLAY, "--bots", "1", "--pace", "0")
DEALT = (*AGAINST_A_BOT, "--players", "2")
COLOUR = re.compile(rb"\x1b\[(?:[\d;]*;)?(?:[34][0-8]|9[0-7]|10[0-7])(?:;[\d;]*)?m")


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_enter_alone_goes_from_the_lobby_to_the_result(game, tmp_path):
    record = tmp_path / "game.jsonl"
    with PseudoTerminal([*AGAINST_A_BOT, game, "--max-moves", 40, "--record", record]) as terminal:
        terminal.wait_for("Press Enter when you are ready")
        terminal.wait_for("points", pressing=ENTER)
        assert b"\a" in terminal.output
        assert COLOUR.search(terminal.output)
        terminal.press("q")
        assert terminal.wait() == 0
        assert terminal.is_restored()
        assert b"Places: 1st" in terminal.output.rpartition(b"\x1b[?1049l")[2]
        assert b"The evening's score:" in terminal.output.rpartition(b"\x1b[?1049l")[2]
    assert read_record(record).replay().over


def test_a_tap_is_timed_from_the_draw_to_the_key(tmp_path):
    top = parse_cards(["7S", "7H"])
    deck = (*top, *(card for card in fresh_deck(1) if card not in top))
    write_record(Record("egyptian", ("Ann", "Bo"), {}, deck), saved := tmp_path / "saved.jsonl")
    record = tmp_path / "game.jsonl"
    opening = [*PLAY, "--from", saved, "--pace", 0, "--max-moves", 3, "--record", record]
    with PseudoTerminal(opening) as ann:
        address = ann.wait_for(r"--connect (\S+)")[1]
        with PseudoTerminal([*PLAY, "--name", "Bo", "--connect", address]) as bo:
            ann.wait_for("Your turn")
            ann.press(ENTER)
            bo.wait_for("Your turn")
            before_the_draw = bo.press(ENTER)
            bo.wait_for("7♥")
            bo.press("m")
            bo.wait_for("The bell is off")  # so the card's own flush has been stamped
            after_the_draw = perf_counter()
            sleep(0.1)
            bo.press("m")
            bo.wait_for("The bell is on")  # a redraw must not restart the clock
            before_the_key = bo.press(" ")
            ann.wait_for("Bo tapped the double 7♠ 7♥")
            after_the_key = ann.press("h")
            shown_ms = int(ann.wait_for(r"Taps: Bo (\d+) ms")[1])
            ann.wait_for(record.exists)
    (race,) = [json.loads(line) for line in record.read_text().splitlines() if '"race"' in line]
    ms = race["taps"][0]["ms"]
    assert shown_ms == round(ms)
    assert before_the_key - after_the_draw <= ms / 1000 <= after_the_key - before_the_draw


def test_any_resize_and_a_bare_console():
    env = {"LC_ALL": "C", "NO_COLOR": "1", "TERM": "vt100"}
    with PseudoTerminal([*DEALT, "--no-bell"], env=env) as terminal:
        terminal.wait_for("Raised to go face up")
        for size in ((1, 1), (200, 60), (20, 5)):
            terminal.resize(*size)
        terminal.wait_for("Choose 3: 3 so far")
        terminal.resize(80, 24)
        terminal.wait_for("Raised to go face up")
        terminal.press("qy")
        assert terminal.wait() == 0
        assert terminal.output.isascii()
        assert b"\a" not in terminal.output
        assert not COLOUR.search(terminal.output)


def test_a_terminal_that_draws_suits_two_cells_wide_gets_letters():
    class WideSuits(PseudoTerminal):
        def answer(self, report):
            super().answer(report.replace("[2;3R", "[2;5R"))

    with WideSuits(DEALT) as terminal:
        terminal.wait_for(lambda: "Raised" in terminal.text and terminal.text.isascii())


def test_chinese_by_locale():
    with PseudoTerminal(DEALT, env={"LANGUAGE": "zh_CN:zh"}) as terminal:
        terminal.wait_for("明牌(?s:.*)暗牌")


@pytest.mark.parametrize("end", ["Ctrl-C", "SIGTERM"])
def test_an_interruption_leaves_the_shell_usable(end):
    with PseudoTerminal(DEALT) as terminal:
        terminal.wait_for("Raised")
        assert not terminal.is_restored()
        terminal.press("\x13\x1cm")  # Ctrl-S must not freeze it, nor Ctrl-\ kill it
        terminal.wait_for("The bell is off")
        if end == "Ctrl-C":
            terminal.press(CTRL_C)
        else:
            terminal.process.send_signal(signal.SIGTERM)
        assert terminal.wait() == 130
        assert terminal.is_restored()
        assert b"Traceback" not in terminal.output


def test_a_closed_terminal_ends_the_program_quietly(tmp_path):
    errors = tmp_path / "errors"
    with PseudoTerminal(["sh", "-c", f'exec "$@" 2>"{errors}"', "sh", *DEALT]) as terminal:
        terminal.wait_for("Raised")
        terminal.hang_up()
        assert terminal.process.wait(60) in (0, 130)
    assert errors.read_text() == ""


def test_a_crash_leaves_the_shell_usable_and_says_where_the_traceback_is(tmp_path):
    plant = "from p2pcards_cli.screens.scene_screen import SceneScreen as S; S.press = None; "
    with PseudoTerminal([*PLAY[:2], plant + PLAY[2], *PLAY[3:]]) as terminal:
        terminal.wait_for("What we play")
        terminal.press("x")
        assert terminal.wait() == 1
        assert terminal.is_restored()
        said = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert "TypeError" in said
    assert f"Traceback: {tmp_path / 'home' / 'crash.txt'}" in said
    assert "in _take_keys" in (tmp_path / "home" / "crash.txt").read_text()


def test_a_problem_is_readable_after_the_full_screen():
    with PseudoTerminal([*PLAY, "--interface", "nonsense"]) as terminal:
        assert terminal.wait() == 2
        assert terminal.is_restored()
        assert b"nonsense" in terminal.output.rpartition(b"\x1b[?1049l")[2]


def test_a_person_who_is_turned_away_stays_but_a_script_does_not():
    with PseudoTerminal([*PLAY, "--code", "red fox"]) as ann:
        join = [*PLAY, "--name", "Bo", "--connect", ann.wait_for(r"--connect (\S+)")[1]]
        with PseudoTerminal(["sh", "-c", 'exec "$@" >/dev/null', "sh", *join]) as script:
            assert script.wait() == 3
        with PseudoTerminal(join) as bo:
            bo.wait_for("What is the code")
            bo.press("Red Fox" + ENTER)
            bo.wait_for("Ann runs the table")


def test_pipes_get_plain_lines():
    command = [*AGAINST_A_BOT, "--max-moves", "20", "--games", "1"]
    done = subprocess.run(command, input=b"\n" * 40, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Places: 1st" in done.stdout
    assert done.stdout.endswith(b"games 1.\n")
    assert b"\x1b" not in done.stdout


def test_the_end_of_input_leaves_the_table():
    done = subprocess.run(PLAY, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")

"""Keys as they really come: from input methods, pastes, a held key and the shell's job control."""

import shlex
import shutil

import pytest

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.cli.terminal import ENTER, LEFT, P2PCARDS, RIGHT, PseudoTerminal
from tests.cli.test_real_terminal import DEALT, PLAY

CTRL_Z = "\x1a"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def pointer_column(terminal):
    return next((row.index("▲") for row in terminal.text.splitlines() if "▲" in row), None)


def test_an_input_method_and_a_burst():
    with PseudoTerminal([*P2PCARDS, "learn"]) as terminal:
        terminal.wait_for("face up: 3 of 3")
        start = terminal.wait_for(lambda: pointer_column(terminal))
        terminal.press(RIGHT * 6 + LEFT * 6 + "\u3000")
        terminal.wait_for("face up: 2 of 3")
        assert pointer_column(terminal) == start
        terminal.press("\uff18")
        terminal.wait_for("face up: [13] of 3")
        terminal.press("ж")
        terminal.wait_for("“ж” is no key here")
        terminal.press("\uff1f")
        terminal.wait_for("↓ more")


def test_pasted_text_is_never_keys():
    with PseudoTerminal(PLAY) as terminal:
        terminal.wait_for("What we play")
        assert b"\x1b[?2004h" in terminal.output
        terminal.press(pasted("b\nqy"))
        terminal.wait_for("Pasted text is not taken as keys")
        terminal.press("m")
        terminal.wait_for("The bell is off")
        assert "Bot 1" not in terminal.text
        terminal.press("qy")
        assert terminal.wait() == 0
        assert terminal.output.rfind(b"\x1b[?2004l") > terminal.output.rfind(b"\x1b[?2004h")


@pytest.mark.skipif(not (shutil.which("make") and shutil.which("bash")), reason="needs make, bash")
def test_ctrl_z_and_fg_under_make(tmp_path):
    (tmp_path / "Makefile").write_text(f"play:\n\t@{shlex.join(map(str, DEALT))}\n")
    with PseudoTerminal(["bash", "--norc", "-i"], env={"PS1": "shell> ", "HISTFILE": ""}) as shell:
        shell.press(f"make -s -C {shlex.quote(str(tmp_path))} play\n")
        shell.wait_for("Raised")
        for bell in ("off", "on"):
            shell.output.clear()
            shell.press(CTRL_Z)
            shell.wait_for(lambda: b"shell> " in shell.output)
            assert shell.output.index(b"\x1b[?1049l") < shell.output.index(b"Stopped")
            shell.press("fg\n")
            shell.wait_for(lambda: b"Raised" in shell.output)
            shell.press("m")
            shell.wait_for(f"The bell is {bell}")
        shell.output.clear()
        shell.press("qy")
        shell.wait_for(lambda: b"shell> " in shell.output)


def test_a_prompt_takes_a_paste_and_any_script_as_they_are():
    with PseudoTerminal(PLAY) as terminal:
        terminal.wait_for("What we play")
        terminal.press("n" + pasted("林爽\n") + "\uff1f")
        terminal.wait_for("► 林爽\uff1f_")
        terminal.press(ENTER)
        terminal.wait_for(lambda: "林爽\uff1f" in terminal.text and "_" not in terminal.text)


def test_six_arrows_in_one_burst_turn_an_option_six_times():
    with PseudoTerminal([*PLAY, "--rule", "decks=8"]) as terminal:
        terminal.wait_for("All the settings")
        terminal.press("c")
        terminal.wait_for(r"Decks\W+8")
        terminal.press("\t" + LEFT * 6)
        terminal.wait_for(r"Decks\W+2\b")

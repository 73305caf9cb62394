"""The name that the full screen asks for the first time, and the key that stays as it was."""

import pytest

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from p2pcards.store.home import data_folder, login_name, open_profile
from p2pcards.store.shown_name import remember_name, remembered_name
from tests.cli.terminal import CTRL_C, ENTER, P2PCARDS, PseudoTerminal

PLAY = (*P2PCARDS, "play", "--no-discovery", "--port", "0")


def keys():
    return sorted(path.read_bytes() for path in data_folder().glob("keys/*/identity.json"))


def test_it_is_asked_once_and_a_new_name_replaces_it_but_the_key_is_the_logins():
    with open_profile(None, "party"):
        before = keys()
    with PseudoTerminal(PLAY) as terminal:
        terminal.wait_for(f"press Enter to be {login_name()}")
        terminal.press(f"Dee{ENTER}")
        terminal.wait_for(r"Dee \(you\)")
    with PseudoTerminal(PLAY) as terminal:
        terminal.wait_for(r"Dee \(you\)")
        terminal.press(f"nZoë{ENTER}")
        terminal.wait_for(r"Zoë \(you\)")
    assert (remembered_name(data_folder()), keys()) == ("Zoë", before)


def test_a_name_that_is_given_as_an_option_is_neither_asked_for_nor_remembered():
    with PseudoTerminal([*PLAY, "--name", "Ann"]) as terminal:
        terminal.wait_for(r"Ann \(you\)")
        terminal.press(f"nBo{ENTER}")
        terminal.wait_for(r"Bo \(you\)")
    assert remembered_name(data_folder()) is None


def test_leaving_the_prompt_stores_nothing():
    with PseudoTerminal(PLAY) as terminal:
        terminal.wait_for("What is your name")
        terminal.press(CTRL_C)
        assert (terminal.wait(), terminal.is_restored()) == (130, True)
    assert (remembered_name(data_folder()), keys()) == (None, [])


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        (b'{"format":1,"name":"Dee"}\n', "Dee"),
        ('{"format":1,"name":"美"}\r\n'.encode("utf-16"), "美"),
        (b'{"format":1,"name":"\\u001b"}', None),
        (b'{"format":1,"name":3}', None),
        (b"", None),
    ],
)
def test_a_stored_name_reads_or_is_asked_for_again(stored, name):
    remember_name(data_folder(), "old")
    (data_folder() / "name.json").write_bytes(stored)
    assert remembered_name(data_folder()) == name

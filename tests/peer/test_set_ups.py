"""Who may change a machine's set-ups."""

import pytest
from msgspec.structs import replace

from p2pcards.peer import set_ups
from p2pcards.peer.commands import DeleteSetUp, SaveSetUp
from p2pcards.table.core.events import Notice, SetUpsListed
from tests.sim.world import World
from tests.table.lobby.test_lobby import gather, lobby


@pytest.fixture
def shown():
    return lobby(gather(World(), "Ann", "Bo")[0])


def after(shown, *commands, is_guest=False):
    """Return the names that were listed last, and the warnings."""
    heard = []
    keeper = set_ups.SetUpKeeper(heard.append, is_guest=is_guest)
    keeper.hear(shown)
    for command in commands:
        keeper.submit(command)
    lists = [event.set_ups for event in heard if isinstance(event, SetUpsListed)]
    warnings = [str(event.words) for event in heard if isinstance(event, Notice) and event.warning]
    return [saved.name for saved in lists[-1]] if lists else None, " ".join(warnings)


def test_the_machines_own_player_saves_replaces_and_deletes(shown):
    commands = SaveSetUp("a"), SaveSetUp("b"), SaveSetUp("B"), DeleteSetUp("A")
    assert after(shown, *commands) == (["B"], "")


def test_a_guest_in_a_browser_only_adds(shown):
    after(shown, SaveSetUp("a"))
    names, why = after(shown, SaveSetUp("b"), SaveSetUp("A"), DeleteSetUp("a"), is_guest=True)
    assert (names, "another name" in why) == (["a", "b"], True)


def test_only_the_opener_sees_or_saves_them(shown):
    assert after(replace(shown, opener=b"other"), SaveSetUp("a")) == (None, "")
    assert after(shown) == ([], "")


def test_there_is_a_limit_on_new_ones(shown, monkeypatch):
    monkeypatch.setattr(set_ups, "MOST_SAVED", 1)
    names, why = after(shown, SaveSetUp("a"), SaveSetUp("b"), SaveSetUp("A"))
    assert (names, why.count("Delete one first")) == (["A"], 1)

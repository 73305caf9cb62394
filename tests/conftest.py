import pytest
from hypothesis import settings

from tests.third_game import registered

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home_on_loopback(tmp_path, monkeypatch):
    """No test touches the user's data, a real network, or the machine's sleep."""
    monkeypatch.setenv("P2PCARDS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("P2PCARDS_INTERFACE", "127.0.0.1")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.delenv("P2PCARDS_LOG", raising=False)


@pytest.fixture(autouse=True)
def _in_english_with_suits(monkeypatch):
    """Whatever the locale of whoever runs the tests."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "P2PCARDS_LANG", "P2PCARDS_ASCII", "TERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture
def third_game():
    """Tricks, among the games of this process for one test."""
    with registered() as game:
        yield game


def pytest_collection_modifyitems(items):
    """Those that mostly wait go first, so that they wait while others work."""
    items.sort(key=lambda item: item.path.parent.name != "whole")

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home_on_loopback(tmp_path, monkeypatch):
    """No test touches the user's data or a real network."""
    monkeypatch.setenv("P2PCARDS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("P2PCARDS_INTERFACE", "127.0.0.1")


def pytest_collection_modifyitems(items):
    """Those that mostly wait go first, so that they wait while others work."""
    items.sort(key=lambda item: item.path.parent.name != "whole")

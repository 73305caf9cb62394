import pytest

from p2pcards.client.language import use_language


@pytest.fixture(autouse=True)
def _in_english_with_suits(monkeypatch):
    """Whatever the locale of whoever runs the tests."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "P2PCARDS_LANG", "P2PCARDS_ASCII", "TERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    use_language(None)
    yield
    use_language("en")

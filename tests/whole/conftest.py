import pytest

from tests.whole.peers import Party


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as party:
        yield party
    for peer in party.peers:
        assert "Traceback" not in peer.errors, peer.errors

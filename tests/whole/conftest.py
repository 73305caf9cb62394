import pytest

from tests.whole.peers import Party
from tests.whole.release import unpack_release


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as party:
        yield party
    for peer in party.peers:
        assert "Traceback" not in peer.errors, peer.errors


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The command that runs the first release."""
    return unpack_release(tmp_path_factory.mktemp("release"))

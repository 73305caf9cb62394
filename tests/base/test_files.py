import pytest

from p2pcards.base.files import read_at_most


@pytest.mark.parametrize("limit", [0, 1, 256 * 1024, 599_999, 600_000, 600_001])
def test_a_file_is_read_up_to_the_limit(limit, tmp_path):
    data = bytes(range(200)) * 3000
    (tmp_path / "file").write_bytes(data)
    assert read_at_most(tmp_path / "file", limit) == data[:limit]

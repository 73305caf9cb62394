import pytest

from p2pcards.arena.results import places_after_forfeits


@pytest.mark.parametrize(
    ("places", "faults", "after"),
    [
        ([2, 1], [0, 0], [2, 1]),
        ([1, 2], [3, 0], [2, 1]),
        ([1, 1], [0, 1], [1, 2]),
        ([1, 4, 2, 3], [1, 0, 0, 9], [3, 2, 1, 3]),
        ([1, 2, 2, 4], [1, 0, 0, 0], [4, 1, 1, 3]),
        ([1, 2, 3], [1, 1, 1], [3, 3, 3]),
    ],
)
def test_those_at_fault_share_the_last_place_and_the_rest_keep_their_order(places, faults, after):
    assert places_after_forfeits(places, faults) == after

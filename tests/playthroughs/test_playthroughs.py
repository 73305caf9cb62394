import pytest

from tests.playthroughs.playing import PLAYTHROUGHS, path_of, play

RENEW = "If the change is meant, run `make playthroughs`, read the diff, and commit it."


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_a_player_sees_the_scenes_that_are_checked_in(name):
    """They were written with another seed, so they do not hang on keys, clocks or timing."""
    checked_in = path_of(name).read_text(encoding="utf-8")
    assert play(PLAYTHROUGHS[name], seed=1).splitlines() == checked_in.splitlines(), RENEW

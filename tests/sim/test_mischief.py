import pytest

from tests.sim.mischief import Mischief


@pytest.mark.parametrize("seed", range(12))
def test_nothing_that_a_watcher_sends_harms_the_game(seed):
    mischief = Mischief(seed, by_players=False)
    mischief.run()
    mischief.finishes()
    assert any(facts.record for facts in mischief.world.checker.games.values())


@pytest.mark.parametrize("seed", range(24))
def test_nothing_that_a_player_or_host_sends_crashes_a_peer(seed):
    mischief = Mischief(seed, by_players=True)
    mischief.run()
    assert len(mischief.heard) > 3

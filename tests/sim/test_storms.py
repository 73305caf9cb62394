import pytest

from tests.sim.checker import Broken
from tests.sim.evenings import Evening
from tests.sim.planted import EVENING_FAULTS, FAULTS
from tests.sim.storm import Storm

SEEDS = 100
SEEDS_A_TEST = 20
EVENINGS = 12
PROVOKED_BY = {
    "vote_not_saved": "ambush",
    "host_leaves_with_the_result": "miss_end",
    "bot_waits_for_ever": "replace_most",
    "disk_not_checked": "fill_disk",
    "record_not_handed_over": "leave_behind",
    "given_up_for_good": "leave_behind",
}
"""How storms are to open for the planted faults that few of them catch. It only saves a search."""


@pytest.mark.parametrize("first", range(0, SEEDS, SEEDS_A_TEST))
def test_every_promise_is_kept_through_a_storm(first):
    moves = 0
    for seed in range(first, first + SEEDS_A_TEST):
        try:
            moves += Storm(seed).run()["moves"]
        except Exception as error:
            error.add_note(f"Replay: python -m tests.sim {seed} --trace")
            raise
    assert moves >= 10 * SEEDS_A_TEST


def test_a_seed_always_runs_the_same_way():
    def ending(storm):
        storm.run()
        games = storm.world.checker.games.values()
        return storm.world.now, [facts.record and facts.record.text() for facts in games]

    assert ending(Storm(4)) == ending(Storm(4))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(fault):
    def run_storms():
        for seed in range(500):
            Storm(seed, PROVOKED_BY.get(fault)).run()

    with FAULTS[fault](), pytest.raises(Broken):
        run_storms()


def test_every_screen_shows_the_score_that_an_evenings_games_give():
    assert sum(Evening(seed).run()["games"] for seed in range(EVENINGS)) >= 3 * EVENINGS


@pytest.mark.parametrize("fault", EVENING_FAULTS)
def test_a_fault_planted_in_the_score_is_caught(fault):
    def run_evenings():
        for seed in range(100):
            Evening(seed).run()

    with EVENING_FAULTS[fault](), pytest.raises(Broken, match=r"score|evening"):
        run_evenings()

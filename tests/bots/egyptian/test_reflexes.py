from random import Random
from statistics import median, quantiles

import pytest

from p2pcards import new_game
from p2pcards.bots.core.reactions import reaction_s
from p2pcards.bots.egyptian.reflexes import REFLEXES, Reflexes
from p2pcards.bots.strategies import simple
from tests.arena.support import live_turn

PACE_S = 0.7
BEGINNER = Reflexes(0.85, misses_double=0.25, misses_other=0.5, fouls=0.03, dawdles=0.8)


def play(seed, *reflexes, rules=None):
    """Yields the game after each move, which is the quickest that anyone makes."""
    game = new_game("egyptian", rules=rules, seed=seed)
    turns = [live_turn(game, seat, 2 * seed + seat) for seat in (0, 1)]
    while not game.over:
        timed = [(game.table_move(), 1.5 * PACE_S)]
        for turn, person in zip(turns, reflexes, strict=True):
            turn.due = turn.you == game.turn
            if turn.moves and (move := person.slip(turn, simple(turn))):
                timed.append((move, person.delay_s(move, PACE_S, turn.rng)))
        game.apply(min((pair for pair in timed if pair[0]), key=lambda pair: pair[1])[0])
        yield game


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (BEGINNER, REFLEXES["easy"]),
        (REFLEXES["medium"], BEGINNER),
        (REFLEXES["hard"], REFLEXES["medium"]),
    ],
)
def test_a_beginner_beats_easy_and_each_level_beats_the_one_below(better, worse):
    winners = [[*play(seed, worse, better)][-1].places.index(1) for seed in range(20)]
    assert winners.count(1) >= 16


@pytest.mark.parametrize("level", REFLEXES)
def test_reactions_are_spread_and_never_superhuman(level):
    rng = Random(0)
    times = [reaction_s(REFLEXES[level].median_s, rng) for _ in range(1000)]
    low, *_, high = quantiles(times, n=10)
    assert median(times) == pytest.approx(REFLEXES[level].median_s, rel=0.05)
    assert high > 1.4 * low
    assert min(times) > 0.2


def test_bots_tap_the_patterns_in_force_and_no_others():
    rules = {"sandwiches": False, "marriage": True, "top_bottom": True, "tens": True, "runs": True}
    sure = Reflexes(0.3, misses_double=0, misses_other=0, fouls=0, dawdles=0)
    lasts = [game.last() for seed in range(3) for game in play(seed, sure, sure, rules=rules)]
    tapped = {last.get("pattern") for last in lasts if last["do"] == "tap"}
    assert tapped == {"double", "marriage", "top_bottom", "tens", "run"}


def test_bots_foul_now_and_then():
    easy = REFLEXES["easy"]
    lasts = [game.last() for seed in range(5) for game in play(seed, easy, easy)]
    assert 0.003 < sum("foul" in last for last in lasts) / len(lasts) < 0.05

from p2pcards import Record
from p2pcards.games.cards import cards_besides, parse_cards
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.review.catalog import review
from p2pcards.review.egyptian.review import Foul, Missed, Reactions

FLIP, TAP = ([{"player": seat, "do": do} for seat in range(2)] for do in ("flip", "tap"))


def race(seq, *taps):
    return {"note": "race", "seq": seq, "taps": [{"player": p, "ms": ms} for p, ms in taps]}


def test_it_counts_races_misses_and_fouls():
    top = parse_cards(["5S", "5H", "6S", "6H", "7S", "7H", "4S", "8S", "9S", "8H"])
    rules = Egyptian.settle_rules(2, {"foul_cards": 2})
    record = Record("egyptian", ("Ann", "Bo"), rules, (*top, *cards_besides(top, 1)))
    record = record.with_moves(
        [
            *(*FLIP, TAP[0], race(3, (0, 300), (1, 350))),
            *(*FLIP, TAP[1], race(6, (1, 250), (0, 500))),
            *(*FLIP[::-1], FLIP[1]),  # the sevens go by
            TAP[1],
        ]
    )
    [ann], [bo] = review(record, 0), review(record, 1)
    assert ann.reactions == [Reactions(1, 2, 300, 250), Reactions(0, 2, 400, 300)]
    assert (ann.won, ann.lost, ann.fouls, bo.fouls) == (1, 1, [], [Foul(10, 2)])
    assert ann.missed == [Missed(8, "double", ["7H", "7S"], 2, None)]
    assert ann.chart == [(0, 0.5), (3, round(27 / 52, 4)), (6, 0.5), (10, round(25 / 47, 4))]

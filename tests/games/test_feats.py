from itertools import pairwise

import pytest

from p2pcards.games.feats import Feat, feats_in
from p2pcards.games.table_notes import stand_in_note
from tests.cli.tables import record_of


def race(*taps):
    return {
        "note": "race",
        "seq": 1,
        "taps": [
            dict(zip(("player", "ms"), tap[:2], strict=True), **dict.fromkeys(tap[2:], True))
            for tap in taps
        ],
    }


def of_kind(record, kind):
    return [feat for feat in feats_in(record) if feat.kind == kind]


def test_only_a_players_own_timely_tap_wins_a_race():
    record = record_of("egyptian", moves=0).with_moves(
        [
            race((0, 250), (1, 262.5)),
            race((1, 100, "stand_in"), (0, 101)),
            race((1, 300), (0, 200, "late")),
            {"note": "jump", "seq": 1, "ms": 90},
        ]
    )
    assert list(feats_in(record)) == [
        Feat("quickest tap", 0, 250),
        Feat("closest race", 0, 12.5, rival=1),
        Feat("quickest tap", 1, 300),
    ]


def cards_by_move(record):
    """Count each player's cards in the views, and not by the game's own scores."""
    game, counts = record.start(), []
    for move in (None, *record.moves):
        if move:
            game.apply(move)
        view = game.view(None)
        hands = view.get("hands") or [
            {"hand": stack, "up": [], "blind": []} for stack in view["stacks"]
        ]
        counts.append([len(hand["hand"] + hand["up"] + hand["blind"]) for hand in hands])
    return counts


@pytest.mark.parametrize(
    ("game", "kind", "sign"), [("burn", "biggest pick-up", 1), ("egyptian", "biggest pile", -1)]
)
def test_hauls_and_comebacks_are_those_that_the_cards_show(game, kind, sign):
    record = record_of(game, seed=2, moves=3000)
    counts, winner = cards_by_move(record), record.replay().places.index(1)
    gains = (now - was for pair in pairwise(counts) for was, now in zip(*pair, strict=True))
    haul = max(feat.amount for feat in of_kind(record, kind))
    assert haul - max(gains) in (0, 1), "a pile may hold a card that its taker has just turned"
    behind = max(sign * (held[winner] - held[1 - winner]) for held in counts)
    assert of_kind(record, "comeback") == [Feat("comeback", winner, behind)]
    stood_in = record.with_moves(map(stand_in_note, range(1, len(counts))))
    assert of_kind(stood_in, kind) == []

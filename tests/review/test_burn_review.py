from dataclasses import replace
from random import Random

import pytest

from p2pcards import Move, new_game, new_record
from p2pcards.games.cards import parse_cards
from p2pcards.games.table_notes import stand_in_note
from p2pcards.review.burn import review as burn
from p2pcards.review.burn import trial
from p2pcards.review.burn.findings import MISTAKE
from p2pcards.review.burn.reasons import reason_for
from p2pcards.review.catalog import review
from tests.client.reviews import random_record
from tests.games.support import TABLES, table_id


@pytest.fixture(autouse=True)
def _short_trials(monkeypatch):
    monkeypatch.setattr(burn, "_ROUNDS", 6)
    monkeypatch.setattr(trial, "_MOVES_A_ROUND", 400)


def reviewed(record, player=0):
    return list(review(record, player))[-1]


@pytest.mark.parametrize("table", [one for one in TABLES if one[0] == "burn"], ids=table_id)
def test_any_table_is_reviewed_and_each_better_move_is_legal(table):
    record = random_record(*table[1:], most=50)
    first, *_, last = stages = list(review(record, 0))
    assert first.chart == last.chart
    assert [one.progress for one in stages] == sorted(one.progress for one in stages)
    assert [one.progress == 1 for one in stages].count(True) == 1
    assert last.moves
    for judged in last.moves:
        assert record.moves[judged.seq - 1].to_json() == judged.move
        assert 0 <= judged.loss <= judged.chance <= 1
        assert (judged.loss == 0) == (judged.best == judged.move)
        record.first_moves(judged.seq - 1).replay().apply(judged.best)


def test_the_verdicts_are_the_same_whatever_the_hidden_cards_were():
    record = random_record(most=20)
    deck = list(record.deck)
    never_seen = [*range(6), *range(52 - len(record.replay().stock), 52)]
    for place, card in zip(never_seen, [deck[at] for at in reversed(never_seen)], strict=True):
        deck[place] = card
    ours, theirs = reviewed(record), reviewed(replace(record, deck=tuple(deck)))
    assert ours.moves == theirs.moves
    assert ours.error == theirs.error > 0


def test_only_a_players_own_choices_are_judged():
    record = random_record(most=90)
    seqs = [move.seq for move in reviewed(record).moves]
    game, choices = record.start(), []
    for seq, move in enumerate(record.moves, 1):
        kinds = {(one.do, tuple(sorted(c >> 2 for c in one.cards))) for one in game.legal(0)}
        if move.player == 0 and len(kinds) > 1:
            choices.append(seq)
        game.apply(move)
    assert seqs == choices
    stood_in = record.with_moves([stand_in_note(seqs[3])])
    assert [move.seq for move in reviewed(stood_in).moves] == seqs[:3] + seqs[4:]


def test_no_move_is_a_mistake_until_playouts_have_confirmed_it(monkeypatch):
    record = random_record(rules={"voluntary_pickup": True}, most=60)
    monkeypatch.setattr(burn, "_ROUNDS", 2)
    assert max(move.loss for move in reviewed(record).moves) == trial.UNCONFIRMED
    monkeypatch.setattr(burn, "_ROUNDS", 20)
    assert max(move.loss for move in reviewed(record).moves) >= MISTAKE


def test_one_players_luck_is_the_others_bad_luck():
    record = random_record()
    assert reviewed(record, 0).luck == pytest.approx(-reviewed(record, 1).luck, abs=1e-3)
    assert reviewed(record).luck != 0


def test_luck_and_the_errors_that_both_players_are_told_add_up_to_the_result():
    record = random_record(rules={"voluntary_pickup": True})
    ours, theirs = reviewed(record, 0), reviewed(record, 1)
    cost, gifts = (sum(move.loss for move in one.moves) for one in (ours, theirs))
    assert 0.5 + ours.luck - cost + gifts == pytest.approx(ours.chart[-1][1], abs=1e-3)


def test_it_says_where_it_has_not_been_checked():
    assert reviewed(random_record(most=4)).is_checked
    assert not reviewed(random_record(rules={"blind": 4}, most=4)).is_checked


def test_a_record_with_no_moves_has_an_empty_review():
    findings = reviewed(new_record("burn", ["a", "b"], seed=1))
    assert (findings.moves, findings.chart, findings.error, findings.luck) == ([], [], 0, 0)


def position(held, rival_up, pile, rival_blind=1, **rules):
    game = new_game("burn", rules=rules, seed=0)
    hands = [
        {"player": 0, "hand": held.split(), "up": [], "blind": []},
        {"player": 1, "hand": [], "up": rival_up.split(), "blind": ["4C"] * rival_blind},
    ]
    state = {"turn": 0, "due_hand": 0, "laying_out": [], "stock": [], "hands": hands}
    state |= {"pile": pile.split(), "rank": pile[-2] if pile else None}
    return game.from_state(game.rules, game.state() | state)


def move(cards):
    return Move(0, "play", tuple(parse_cards(cards.split()))) if cards else Move(0, "pickup")


@pytest.mark.parametrize(
    ("game", "best", "made", "kind", "cards"),
    [
        (position("9S 9H", "AS", "5S"), "9S 9H", "9S", "goes_out", ""),
        (position("9S KH", "QS", "5S", rival_blind=0), "KH", "9S", "stops_rival", ""),
        (position("9S KH", "QS", "5S"), "KH", "9S", "traps", ""),
        (position("8S KH", "AS", "5S"), "8S", "KH", "plays_again", ""),
        (position("9S KH", "AS", "5S", voluntary_pickup=True), "9S", "", "spares_the_pile", ""),
        (position("2S 4H", "AS", "KS", voluntary_pickup=True), "", "2S", "takes_cheaply", "2S"),
        (position("2S 9H", "AS", "5S"), "9H", "2S", "keeps_wild", "2S"),
        (position("TS 9H", "AS", "4S 5H 5S"), "TS", "9H", "burns", ""),
        (position("9S 9H KS", "AS", "5S"), "9S 9H", "9H", "sheds_more", ""),
        (position("9S KH", "AS", "5S"), "9S", "KH", "keeps_higher", "KH"),
        (position("9S 9H KS", "AS", "5S"), "9H", "9S 9H", "keeps", "9S"),
    ],
)
def test_a_reason_is_true_of_its_position(game, best, made, kind, cards):
    reason = reason_for(move(best), move(made), [game])
    assert (reason.kind, " ".join(reason.cards)) == (kind, cards)


def test_a_chance_in_a_reason_is_counted_over_the_guesses():
    guesses = [position("9S KH", Random(seed).choice(["QS", "AS"]), "5S") for seed in range(40)]
    queens = sum(game.hands[1].up.sorted() == parse_cards(["QS"]) for game in guesses)
    assert reason_for(move("KH"), move("9S"), guesses).shares == (queens / 40, 0)

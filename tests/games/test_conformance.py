"""What every game must do."""

import json
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from p2pcards import Game, IllegalMove, Move, new_game, new_record
from p2pcards.bots.suggest import suggest
from p2pcards.games.cards import card_texts, fresh_deck
from p2pcards.games.catalog import GAMES
from p2pcards.games.moves import COLLECT, KINDS, STOP, TAP
from p2pcards.games.records import parse_record
from tests.games.cases import CASES
from tests.games.support import ALL_TABLES, cards_in, random_moves, table_id

pytestmark = pytest.mark.usefixtures("third_game")
every_table = pytest.mark.parametrize("table", ALL_TABLES, ids=table_id)


def test_every_game_is_tried():
    assert {name for name, _, _ in ALL_TABLES} == set(GAMES)


@every_table
def test_cards_are_conserved_and_the_game_ends_with_places(table):
    for game, _ in random_moves(*table, seed=1):
        whole = Counter(card_texts(fresh_deck(game.rules["decks"])))
        assert Counter(cards_in(game.state())) == whole
        assert game.over == (None not in game.places)
        assert game.over != bool(game.waiting_for() or game.table_move())
    assert min(game.places) == 1
    assert not any(game.legal(player) for player in range(game.players))
    with pytest.raises(IllegalMove, match="over"):
        game.apply(STOP)


@every_table
def test_each_listed_move_applies_to_a_copy_that_goes_its_own_way(table):
    for game, _ in random_moves(*table, seed=2, most=80):
        before = game.state()
        for player in range(game.players):
            legal = list(game.legal(player))
            assert legal or player not in game.waiting_for()
            assert len(set(legal)) == len(legal)
            assert all(move.do != TAP for move in legal[:-1])
            for move in legal:
                assert move.player == player
                assert move.do not in (COLLECT, STOP.do)
                assert move.do in game.move_kinds
                assert Move.from_json(move.to_json()) == move
                game.copy().apply(move)
        assert game.state() == before


def stray_move(game, player, rng):
    """Often one card, if the game has such moves; else any game's kind of move."""
    with_cards = [do for do, carries in game.move_kinds.items() if carries == "cards"]
    if with_cards and rng.random() < 0.5:
        return Move(player, rng.choice(with_cards), (rng.randrange(52),))
    do = rng.choice([do for do in KINDS if do != COLLECT])
    return Move(player, do, index=rng.randrange(7) if KINDS[do] == "index" else 0)


@every_table
def test_a_move_is_listed_or_is_refused_with_nothing_changed(table):
    rng = Random(3)
    for game, _ in random_moves(*table, seed=3, most=120):
        before = game.state(), game.last()
        for _ in range(20):
            player = rng.choice([*game.waiting_for(), rng.randrange(game.players + 1)])
            move = stray_move(game, player, rng)
            if player < game.players and move in game.legal(player):
                continue
            if move.cards and game.rules["decks"] > 2:
                continue  # so many decks list only some of the plays
            with pytest.raises(IllegalMove):
                game.apply(move)
        assert (game.state(), game.last()) == before


@every_table
def test_a_view_is_the_state_without_what_the_viewer_may_not_see(table):
    case = CASES[table[0]]
    for game, _ in random_moves(*table, seed=4, most=60):
        for viewer in (None, 0, game.players - 1):
            expected = game.state()
            beside = {} if viewer is None else case.beside(expected, viewer)
            for cards in (*case.face_down(expected), *case.held(expected, viewer)):
                cards[:] = [None] * len(cards)
            assert game.view(viewer) == expected | beside


@every_table
def test_all_of_a_viewers_views_have_the_same_keys(table):
    """A table checks what was shown by the keys of a view of any deal."""
    name, players, rules = table
    other_deal = new_game(name, players, rules, seed=0)
    for game, _ in random_moves(*table, seed=10):
        for viewer in (None, 0, players - 1):
            assert game.view(viewer).keys() == other_deal.view(viewer).keys()


def with_face_down_cards_changed(game):
    state = game.state()
    for cards in CASES[game.name].face_down(state):
        cards[:] = ["3S" if card == "2S" else "2S" for card in cards]
    return type(game).from_state(game.rules, state)


@every_table
def test_a_move_that_turns_up_nothing_looks_the_same_whatever_lies_face_down(table):
    def seen(game, move):
        game.apply(move)
        return game.last(), [(game.view(n), list(game.legal(n))) for n in range(game.players)]

    before, tried = None, 0
    for game, move in random_moves(*table, seed=9, most=250):
        if before and not before.turns_up(move):
            assert seen(with_face_down_cards_changed(before), move) == seen(before, move)
            tried += 1
        before = game.copy()
    assert tried or type(game).turns_up is Game.turns_up


@every_table
def test_a_game_goes_on_alike_from_its_state_and_takes_moves_as_dicts(table):
    twin = None
    for game, move in random_moves(*table, seed=5, most=120):
        if twin:
            twin.apply(move.to_json())
            assert (twin.state(), twin.last()) == (game.state(), game.last())
        twin = type(game).from_state(game.rules, json.loads(json.dumps(game.state())))


@every_table
def test_a_replay_gives_the_same_state(table):
    name, players, rules = table
    *_, (game, _) = steps = list(random_moves(*table, seed=6))
    record = new_record(name, ["Ann"] * players, rules, 6).with_moves(m for _, m in steps[1:])
    assert parse_record(record.text().encode()).replay().state() == game.state()


@every_table
def test_every_true_view_is_taken_for_one(table):
    for game, _ in random_moves(*table, seed=7):
        for viewer in (None, 1):
            assert game.is_view(game.players, game.rules, game.view(viewer), game.last())


def spots(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in list(keys)[:14]:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from spots(value[key])


@every_table
def test_a_spoiled_view_is_refused_or_harmless(table):
    rng, refused = Random(8), 0
    junk = [None, -1, 0, 1, 99, 1.0, True, "\x1b[2J", "AS", [], [[]], [None], ["AS"], [99], {}]
    for game, _ in random_moves(*table, seed=8, most=40):
        you = next(iter(game.waiting_for()), 0)
        legal = [move.to_json() for move in game.legal(you)]
        for _ in range(12):
            shown = deepcopy({"view": game.view(you), "last": game.last()})
            holder, key = rng.choice(list(spots(shown)))
            holder[key] = rng.choice(junk)
            if holder is not shown and rng.random() < 0.2:
                del holder[key]
            if not game.is_view(game.players, game.rules, **shown):
                refused += 1
            elif legal:
                assert "\\x1b" not in repr(shown["view"])
                assert suggest(game.name, game.rules, you, shown["view"], legal)["player"] == you
    checks_its_own = "is_view" in vars(type(game))  # the default cannot know what a key holds
    assert refused > (200 if checks_its_own else 100)

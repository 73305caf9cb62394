"""Games that are prepared for the page's tests. Each gives the options of a bot called Ann."""

from pathlib import Path
from random import Random

from p2pcards import new_record, new_turn, write_record
from p2pcards.bots.strategies import simple
from p2pcards.games.cards import fresh_deck
from p2pcards.games.catalog import GAMES
from p2pcards.games.moves import Move
from p2pcards.games.records import Record
from tests.table.stacked import deck_with

HAND = 35
NEVER_TAPS = f"{Path(__file__).with_name('never_taps.py')}:choose"


def big_hand(folder):
    """Burn for twelve, at a point where Mei is to play from 35 cards or a few more."""
    names = ["Mei", "Ann", *(f"Bot {number}" for number in range(1, 11))]
    record = new_record("burn", names, {"voluntary_pickup": True}, seed=1)
    game, moves = record.start(), []
    while len(game.view(0)["hands"][0]["hand"]) < HAND or game.view(0)["turn"] != 0:
        player = game.waiting_for()[0]
        legal = game.legal(player)
        pickups = [move for move in legal if move.do == "pickup" and player == 0]
        moves.append((pickups or legal)[0])
        game.apply(moves[-1])
    return *_playing_on(folder, record.with_moves(moves)), "--bots", 10


def short_burn(folder):
    """Mei is to lay her cards out, and the game is soon over."""
    return _playing_on(folder, new_record("burn", ["Mei", "Ann"], {}, seed=129))


def badly_played(folder):
    """Mei has played at random, and Ann is about to go out."""
    record, rng = new_record("burn", ["Mei", "Ann"], {}, seed=3), Random(3)
    game = record.start()
    while not game.over:
        player = game.waiting_for()[0]
        move = simple(new_turn(game, player, 0)) if player else rng.choice(game.legal(player))
        game.apply(move)
        record = record.with_moves([move])
    assert game.places == [2, 1]
    return _playing_on(folder, record.first_moves(len(record.moves) - 1))


def jump_in_sight(folder):
    """Bo is due, and Mei can complete four fives."""
    hands = {"Ann": "5S 9S 9H", "Bo": "4D 4C 9D", "Mei": "5H 5D 5C"}
    held = " ".join(map(" ".join, zip(*map(str.split, hands.values()), strict=True)))
    down, up = "2S 2H 2D 3S 3H 3D 6S 6H 6D", "JS JH JD QS QH QD KS KH KD"
    rules = GAMES["burn"].settle_rules(3, {"jump_in": True, "burn_across_plays": True})
    record = Record("burn", tuple(hands), rules, deck_with(f"{down} {up} {held}"))
    laid = [{"player": seat, "do": "arrange", "cards": up.split()[seat::3]} for seat in range(3)]
    moves = [*laid, {"player": 0, "do": "play", "cards": ["5S"]}]
    return _playing_on(folder, record.with_moves(list(map(Move.from_json, moves))))


def short_egyptian(folder, *others):
    """Every second card makes a double, which Ann lets pass."""
    record = Record("egyptian", ("Ann", "Mei", *others), {"decks": 1}, tuple(fresh_deck(1)))
    return *_playing_on(folder, record), "--strategy", NEVER_TAPS


def _playing_on(folder, record):
    write_record(record, path := folder / "prepared.jsonl")
    return "--from", path, "--players", len(record.players), "--pace", 0

import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import numpy as np
import pytest

from p2pcards import Memory, Move, new_game, new_record, new_turn, simulate, strategy
from p2pcards.bots.burn.encoding import BurnEncoding
from p2pcards.bots.burn.expert import search
from p2pcards.bots.burn.expert.circles import times_tried
from p2pcards.bots.burn.expert.features import Features
from p2pcards.bots.burn.expert.judge import Position
from p2pcards.bots.burn.expert.playouts import share_beaten
from p2pcards.bots.burn.expert.weights import SHIPPED, BadWeights, read_weights
from p2pcards.bots.strategies import expert, simple, strong
from p2pcards.games.burn.game import Burn
from p2pcards.games.cards import RANKS
from p2pcards.games.moves import STOP
from tests.games.support import TABLES, random_moves, table_id

BURN_TABLES = [table for table in TABLES if table[0] == "burn"]
every_table = pytest.mark.parametrize("table", BURN_TABLES, ids=table_id)


@every_table
def test_it_makes_legal_moves_at_any_table(table):
    for seq, (game, _) in enumerate(random_moves(*table, seed=2, most=120)):
        for player in game.waiting_for()[:1] if seq % 9 == 0 and not game.over else ():
            game.copy().apply(expert(new_turn(game, player, seed=1)))


@every_table
def test_a_playout_remembers_what_a_watcher_would(table):
    memory = position = None
    for seq, (game, move) in enumerate(random_moves(*table, seed=3)):
        if move is None:
            memory, position = Memory("burn", game.rules), Position.at_the_deal(game.copy())
        else:
            position.apply(move)
        memory.see(seq, game.last(), game.view(None))
        assert position.public == memory.of_game().public


@every_table
def test_the_features_foresee_what_the_engine_does(table):
    for game, _ in random_moves(*table, seed=4, most=80):
        if game.turn is None:
            continue
        encoding = BurnEncoding(game.players, game.rules, memory=True)
        features, position = Features(game.players, game.rules), Position.at_the_deal(game)
        seen = encoding.observe(game, game.turn, ()) + encoding.remember(game, game.turn, position)
        choices = {
            a: m for a, m in encoding.choices(game, game.turn, ()).items() if m.do != "blind"
        }
        actions = np.array([*choices], int)
        after = features._act(features._read(np.array([seen], np.uint8)), actions * 0, actions)
        for column, move in enumerate(choices.values()):
            played = game.copy()
            played.stock.clear()
            played.apply(move)
            hand = played.hands[game.due]
            assert after.held[:, column].tolist() == [*map(len, hand.held.of_rank)]
            assert after.up[:, column].tolist() == [*map(len, hand.up.of_rank)]
            assert (after.pile[:, column].sum(), after.current[column]) == (
                len(played.pile),
                played.rank,
            )
            if hand.size():
                ring = [at for at, each in enumerate(game.hands) if each.size()]
                steps = after.steps[column] * after.direction[column] * game.direction
                assert ring[(ring.index(game.due) + steps) % len(ring)] == played.due


def test_cards_are_described_by_their_powers():
    def inputs(rules, swap):
        game = new_game("burn", rules=rules, seed=0)
        for player in range(2):
            game.apply(game.legal(player)[0])
        state = msgspec.json.encode(game.state()).translate(bytes.maketrans(*swap))
        game = game.from_state(game.rules, msgspec.json.decode(state) | {"rank": None})
        encoding = BurnEncoding(2, game.rules, memory=True)
        seen = encoding.observe(game, 0, ()) + encoding.remember(
            game, 0, Position.at_the_deal(game)
        )
        actions = np.array([*encoding.choices(game, 0, ())])
        found = Features(2, game.rules).after(np.array([seen], np.uint8), actions * 0, actions)
        return sorted(found.inputs.T.round(4).tolist())

    assert inputs({}, (b"", b"")) == inputs({"reset_card": "3", "repeat_card": "2"}, (b"23", b"32"))


def test_it_repeats_from_its_seed_and_beats_random():
    first, again = (simulate("burn", ["expert", "simple"], games=1, seed=5) for _ in range(2))
    assert first["moves"] == again["moves"]
    match = simulate("burn", ["expert", "random"], games=4, seed=1)
    assert match["strategies"][0]["wins"] >= 3


def test_two_experts_finish_even_where_they_may_always_take_the_pile():
    record = new_record("burn", ["a", "b"], Burn.presets["palace"], seed=1)
    game, rng = record.start(), Random(0)
    for seq in range(600):
        turn = new_turn(game, game.waiting_for()[0], rng.getrandbits(30))
        turn.seq = 1000 + seq
        game.apply(expert(turn))
        if game.over:
            return
    pytest.fail("The game went round in circles.")


def told(moves):
    """A history from such as "0:6S 1:AS 0:take"."""
    return [
        {"player": int(seat), "hand": int(seat)}
        | ({"do": "pickup"} if card == "take" else {"do": "play", "cards": [card]})
        for seat, card in (move.split(":") for move in moves.split())
    ]


SEED_OF_A_CIRCLE = 53
CIRCLE = "0:QS 1:3S 0:take 1:KS 0:3S 1:take "


@pytest.mark.parametrize(
    ("history", "counts"),
    [
        ([], [0, 0]),
        (told(CIRCLE), [1, 0]),
        (told(CIRCLE + CIRCLE.replace("QS", "QH")), [2, 0]),
        (told(CIRCLE + "0:QS 1:3S 0:take 1:KS 0:4S 1:take"), [0, 0]),
        ([*told(CIRCLE), {"player": 1, "hand": 1, "do": "blind", "card": "9S"}], [0, 0]),
    ],
)
def test_a_move_that_led_back_to_the_same_hands_is_counted(history, counts):
    moves = [Move.from_json({"player": 0, "do": "play", "cards": [card]}) for card in ("QD", "3S")]
    assert times_tried(history, moves) == counts


def most_visits(seed):
    """Play it against `simple`, which never strays, and count the commonest position."""
    record, visits = new_record("burn", ["a", "b"], {}, seed), Counter()
    game = record.start()
    while not game.over:
        seat = game.waiting_for()[0]
        game.apply(move := [expert, simple][seat](new_turn(record, seat, 1)))
        record, state = record.with_moves([move]), game.state()
        hands = [sorted(card[0] for card in hand["hand"] + hand["up"]) for hand in state["hands"]]
        visits[repr((state["turn"], state["pile"], len(state["trash"]), hands))] += 1
    return max(visits.values())


def test_it_soon_leaves_a_circle_that_its_network_likes(monkeypatch):
    monkeypatch.setattr(search, "_SEARCHED_STOCK", -1)
    assert most_visits(SEED_OF_A_CIRCLE) <= 3
    monkeypatch.setattr(search, "_COST_OF_A_CIRCLE", 0)
    assert most_visits(SEED_OF_A_CIRCLE) > 5, "new weights need a new seed"


def test_in_egyptian_world_it_is_strong():
    for game, _ in random_moves("egyptian", 2, {}, seed=1, most=40):
        if game.legal(0):
            assert expert(new_turn(game, 0, 1)) == strong(new_turn(game, 0, 1))


def test_ties_count_half():
    game = new_game("burn", 3, seed=0)
    game.apply(STOP)
    assert share_beaten(game.places, 0) == 0.5
    assert [share_beaten([1, 2, None, None], seat) for seat in (0, 1)] == [1, 2 / 3]


def test_numpy_is_imported_only_when_the_expert_plays():
    code = (
        "import sys, p2pcards, p2pcards_cli.main, p2pcards.client.table_client;"
        "p2pcards.simulate('burn', ['simple', 'random'], games=1); print('numpy' in sys.modules);"
        "p2pcards.simulate('burn', ['expert', 'random'], games=1, max_moves=4);"
        "print('numpy' in sys.modules, 'numba' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert printed.split() == ["False", "True", "False"]


def test_a_trained_file_is_a_strategy_and_a_bare_word_is_still_a_function(tmp_path, monkeypatch):
    assert SHIPPED.stat().st_size <= 2_000_000
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine").write_bytes(SHIPPED.read_bytes())
    (tmp_path / "expert.py").write_text("def mine(turn):\n    return 'the function'\n")
    turn = new_turn(new_game("burn", seed=1), 0, seed=1)
    assert strategy("expert:./mine")(turn) == expert(turn)
    assert strategy("expert:mine")(turn) == "the function"
    del sys.modules["expert"]
    with pytest.raises(ValueError, match=r"Cannot read .*gone"):
        strategy("expert:gone.weights")


def damaged(**changes):
    return msgspec.msgpack.encode(msgspec.msgpack.decode(SHIPPED.read_bytes()) | changes)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: b"", "not a trained expert"),
        (lambda: b"cos\nsystem\n(S'true'\ntR.", "not a trained expert"),
        (lambda: SHIPPED.read_bytes()[:-9], "damaged"),
        (lambda: damaged(matrices=[]), "damaged"),
        (lambda: damaged(matrices=[b"\0" * 4 * len(RANKS)]), "damaged"),
        (lambda: damaged(matrices=[b"\xff" * 4 * 331]), "damaged"),
        (lambda: damaged(version=2, matrices=None), "Upgrade"),
    ],
)
def test_a_bad_file_is_refused(data, why, tmp_path):
    (tmp_path / "bad").write_bytes(data())
    with pytest.raises(BadWeights, match=why):
        read_weights(tmp_path / "bad")


def test_a_file_of_the_first_version_still_plays():
    path = Path(__file__).parents[2] / "samples" / "expert-1.weights"
    assert read_weights(path).curve[0].games == 1000
    move = strategy(f"expert:{path}")(new_turn(new_game("burn", seed=1), 0, seed=1))
    assert move.to_json()["cards"] == ["2S", "2C", "8C"]

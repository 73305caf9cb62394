"""`batch_env` states the rules a second time, so it is held to `env`, move for move."""

from random import Random

import numpy as np
import pytest

from p2pcards import BadRules, IllegalMove, batch_env, env, new_game
from p2pcards.games.burn.game import Burn
from p2pcards.games.burn.powers import POWER_KEYS
from p2pcards.games.cards import RANKS
from p2pcards.rl.burn.refusals import NOT_IN_BATCHES

pytest.importorskip("numba")
pytest.importorskip("pettingzoo")


def random_table(seed):
    rng = Random(seed)
    players = rng.choice([2, 2, 3, 4, 5, 9])
    switches = [s.key for s in Burn.settings if isinstance(s.default, bool)]
    rules = {key: rng.random() < 0.5 for key in switches if key not in NOT_IN_BATCHES}
    rules |= zip(POWER_KEYS, rng.sample([*RANKS, *["none"] * 4], len(POWER_KEYS)), strict=True)
    rules["blind"] = rng.randint(3, 6)
    fewest = Burn.settle_rules(players, rules)["decks"]
    return players, rules | {"decks": max(fewest, rng.choice([1, 1, 1, 2, 3, 8, 16]))}


def deal_as(cards, batch, row, monkeypatch):
    def dealt(name, players, rules, seed):
        return new_game(name, players, rules, deck=batch.deck[row].tolist())

    with monkeypatch.context() as patch:
        patch.setattr("p2pcards.rl.environment.new_game", dealt)
        cards.reset()


def play_both(players, rules, seed, monkeypatch):
    """Returns how each game ended."""
    rng, memory, max_moves = np.random.default_rng(seed), seed % 4 > 0, min(150 * players, 500)
    batch = batch_env("burn", 2, players, rules, seed, memory, max_moves=max_moves)
    singles = [env("burn", players, rules, memory=memory, max_moves=max_moves) for _ in range(2)]
    for row, cards in enumerate(singles):
        deal_as(cards, batch, row, monkeypatch)
    # The first game takes the pile only when it must, so that it ends. The second hoards.
    liking = np.ones(batch.action_mask.shape)
    liking[0, 13], endings = 1e-9, []
    for _ in range(max_moves + 6 * players):
        actions = (batch.action_mask * liking * rng.uniform(0.1, 1, liking.shape)).argmax(axis=1)
        for row, cards in enumerate(singles):
            seen = cards.last()[0]
            assert cards.agent_selection == f"player_{batch.player[row]}"
            assert seen["observation"].tobytes() == batch.observation[row].tobytes()
            assert seen["action_mask"].tobytes() == batch.action_mask[row].tobytes()
            cards.step(actions[row])
        rewards, done = batch.step(actions)
        for row, cards in enumerate(singles):
            assert np.allclose(rewards[row], list(cards.rewards.values()))
            assert done[row] == (cards.terminations["player_0"] or cards.truncations["player_0"])
            assert batch.truncated[row] == cards.truncations["player_0"]
            if done[row]:
                endings.append(cards.terminations["player_0"])
                deal_as(cards, batch, row, monkeypatch)
    return endings


def test_it_equals_the_engine_on_random_tables(monkeypatch):
    endings = [
        ending for seed in range(30) for ending in play_both(*random_table(seed), seed, monkeypatch)
    ]
    assert min(endings.count(True), endings.count(False)) >= 8  # played out, and stopped


@pytest.mark.parametrize("rules", [{}, Burn.presets["palace"]], ids=["default", "palace"])
def test_it_equals_the_engine_on_the_usual_rules(rules, monkeypatch):
    assert any(end for seed in range(5) for end in play_both(2, rules, seed, monkeypatch))


def test_a_seed_repeats_its_deals_and_each_game_has_its_own():
    first, again, other = (batch_env("burn", 50, seed=seed).deck for seed in (1, 1, 2))
    assert (first == again).all()
    assert len({deck.tobytes() for deck in (*first, *other)}) == 100


@pytest.mark.parametrize("action", [-1, 14, 67, 2**40])
def test_a_masked_action_changes_no_game(action):
    batch, untouched = batch_env("burn", 3, seed=1), batch_env("burn", 3, seed=1)
    actions = batch.action_mask.argmax(axis=1)
    batch.action_mask[:] = 1
    with pytest.raises(IllegalMove, match=f"Action {action} is masked in game 2"):
        batch.step([*actions[:2], action])
    batch.step(actions)
    untouched.step(actions)
    assert (batch.observation == untouched.observation).all()


@pytest.mark.parametrize("actions", [[1], [1.0, 2.0], 3, None])
def test_it_wants_one_whole_number_for_each_game(actions):
    with pytest.raises(ValueError, match="one whole number for each of the 2 games"):
        batch_env("burn", 2).step(actions)


def test_it_refuses_what_it_does_not_play():
    with pytest.raises(BadRules, match="two_hands is not played"):
        batch_env("burn", 2, rules={"two_hands": True})
    with pytest.raises(BadRules, match="jump_in is not played"):
        batch_env("burn", 2, rules=Burn.presets["shithead"])
    with pytest.raises(BadRules, match="Only burn"):
        batch_env("egyptian", 2)
    with pytest.raises(ValueError, match="size must be at least 1"):
        batch_env("burn", 0)

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

pytest.importorskip("numba")

from p2pcards.bots.burn.expert.features import INPUTS
from p2pcards.bots.burn.expert.network import activations
from p2pcards.bots.burn.expert.weights import BadWeights, read_weights
from p2pcards.rl.burn.training import learner, run, self_play, strength
from p2pcards.rl.burn.training.tables import random_table, table_of

TWO = table_of(2, {})


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(run, "_GAMES", 64)
    monkeypatch.setattr(strength, "_SEATS", 8)


def test_the_gradient_is_the_slope_of_the_loss():
    luck = np.random.default_rng(0)
    layers = [layer.astype(float) for layer in learner.new_layers(luck)]
    inputs, targets = luck.random((INPUTS, 5)), luck.random(5)

    def loss(layers):
        chances = activations(layers, inputs)[-1]
        return -(targets * np.log(chances) + (1 - targets) * np.log(1 - chances)).sum()

    for at, gradient in enumerate(learner.gradients(layers, inputs, targets)):
        moved, nudge = layers.copy(), luck.normal(0, 1e-8, gradient.shape)
        moved[at] = layers[at] + nudge
        assert loss(moved) - loss(layers) == pytest.approx((gradient * nudge).sum(), rel=1e-3)


@threadpool_limits.wrap(limits=1)
def test_a_few_seconds_of_self_play_teach_it_something(monkeypatch):
    monkeypatch.setattr(strength, "_SEATS", 400)
    luck = np.random.default_rng(0)
    pupil, games = learner.Learner(learner.new_layers(luck)), self_play.SelfPlay(TWO, 256, luck)
    before = strength.strength(pupil.layers, TWO)
    for _ in range(25):
        inputs, targets, *_ = games.play(pupil.layers)
        for part in np.array_split(luck.permutation(len(targets)), 6):
            pupil.step(learner.gradients(pupil.layers, inputs[part].T, targets[part]), 2e-3)
    assert before < 0.3 < 0.4 < strength.strength(pupil.averaged, TWO)


def test_a_run_that_is_cut_off_goes_on_from_its_file(tmp_path, small):
    path = tmp_path / "mine.weights"
    steps = run.Run(path, TWO).train(0.4, jobs=2)
    next(step for step in steps if step.saved and step.saved.moves)
    steps.close()
    cut = read_weights(path)
    list(run.Run(path, TWO).train(cut.curve[-1].seconds + 0.01, jobs=1))
    whole = read_weights(path)
    assert whole.curve[:-1] == cut.curve
    assert whole.curve[-1].moves > cut.curve[-1].moves
    assert 0 < abs(whole.layers()[0] - cut.layers()[0]).max() < 0.01


def test_it_overwrites_nothing_but_its_own_run(tmp_path, small):
    path = tmp_path / "mine.weights"
    list(run.Run(path, None).train(0.01, jobs=1))
    with pytest.raises(BadWeights, match="other rules or players"):
        run.Run(path, TWO)
    path.write_text("my notes")
    with pytest.raises(BadWeights, match="not a trained expert"):
        run.Run(path, TWO)


def test_the_mix_has_many_sizes_and_every_power():
    luck = np.random.default_rng(0)
    tables = [random_table(luck) for _ in range(200)]
    assert {table.players for table in tables} == set(range(2, 9))
    assert len({table.rules["reverse_card"] for table in tables}) > 10

import random

import pytest

from p2pcards.base.words import Problem
from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.scene import Input, find_action
from p2pcards.client.language import Language
from p2pcards.client.lesson import Lesson
from p2pcards.games.catalog import GAMES

TAUGHT = {
    "burn": (
        *(f"The {rank} is a special" for rank in (2, 3, 7, 8, 10)),
        "lay three",
        "Equal or beat",
        "you need under 7",
        "take the pile. It",
        "go together",
        "face-up cards",
        "face-down cards",
    ),
    "egyptian": ("take turns", "a double:", "a sandwich:", "bot must pay:", "you pay", "No royal"),
}


def taking(game, rules=None):
    client = Client(Language(), Input.TOUCH)
    client.open(Lesson(game, Input.TOUCH, 0, rules))
    return client


def do(client, action_id, at):
    client.do(find_action(client.scene(at).actions, action_id), at)


def follow(client, *, taps=True):
    """Do as told, taking 2 s over each move. Return the tips, and the time taken."""
    tips, now = [], 0.0
    while True:
        scene = client.scene(now)
        tips.append(str(scene.guide))
        if find_action(scene.actions, "finish"):
            return tips, now
        if taps and scene.body.practice_call:
            do(client, "tap", now := now + 2)
        elif scene.body.is_due:
            do(client, "move", now := now + 2)
        else:
            now = scene.stale_at


@pytest.mark.parametrize("game", GAMES)
def test_doing_as_told_meets_every_rule_and_wins_in_about_two_minutes(game):
    tips, seconds = follow(taking(game))
    assert [words for words in TAUGHT[game] if words not in " ".join(tips)] == []
    assert tips[-1].startswith("You won!")
    assert 50 < seconds < 180


def test_someone_who_never_taps_is_beaten_to_it_and_still_finishes():
    tips, _ = follow(taking("egyptian"), taps=False)
    assert any("The bot tapped first" in tip for tip in tips)
    assert "ready to play" in tips[-1]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_learner_does_the_lesson_ends(game, seed):
    rng, client, now = random.Random(seed), taking(game), 0.0
    for _ in range(5000):
        scene = client.scene(now)
        if find_action(scene.actions, "finish"):
            return
        assert scene.body.is_due or scene.stale_at
        actions = [one for one in scene.actions if one.id not in ("help", "history", "menu", "end")]
        if scene.stale_at and (rng.random() < 0.8 or not actions):
            now = scene.stale_at
        else:
            client.do(rng.choice([actions[0], rng.choice(actions)]), now)
    pytest.fail("the lesson went on for ever")


def test_a_foul_is_explained():
    client = taking("egyptian")
    do(client, "move", 1)
    do(client, "tap", 2)
    assert "That is a foul" in str(client.scene(2).guide)


def test_a_game_with_no_lesson_points_to_its_rules(third_game):
    with pytest.raises(Problem, match=f"p2pcards rules {third_game.name}"):
        taking(third_game.name)

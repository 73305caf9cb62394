import random

import pytest

from p2pcards.base.words import Problem
from p2pcards.client.interaction.actions import find_action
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


def follow(lesson, *, taps=True):
    """Do as told, taking 4 s over each move. Returns the tips, and the time taken."""
    tips, now = [str(lesson.tip.words)], 0.0
    while not lesson.is_over:
        if taps and lesson.turn.contested:
            lesson.do(find_action(lesson.actions(), "tap"), now := now + 4)
        elif lesson.turn.due:
            lesson.do(find_action(lesson.actions(), "move"), now := now + 4)
        else:
            lesson.move_on(now := lesson.moves_on_at)
        tips.append(str(lesson.tip.words))
    return tips, now


@pytest.mark.parametrize("game", GAMES)
def test_doing_as_told_meets_every_rule_and_wins_in_about_two_minutes(game):
    tips, seconds = follow(Lesson(game, 0))
    assert [words for words in TAUGHT[game] if words not in " ".join(tips)] == []
    assert tips[-1].startswith("You won!")
    assert 60 < seconds < 180


def test_someone_who_never_taps_is_beaten_to_it_and_still_finishes():
    tips, _ = follow(Lesson("egyptian", 0), taps=False)
    assert any("The bot tapped first" in tip for tip in tips)
    assert "ready to play" in tips[-1]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_learner_does_the_lesson_ends(game, seed):
    rng, lesson = random.Random(seed), Lesson(game, 0)
    for _ in range(5000):
        if lesson.is_over:
            break
        assert lesson.turn.due or lesson.moves_on_at is not None
        actions = lesson.actions()
        if lesson.moves_on_at is not None and (rng.random() < 0.8 or not actions):
            lesson.move_on(0)
        else:
            lesson.do(rng.choice([actions[0], rng.choice(actions)]), 0)
    assert lesson.is_over


def test_a_foul_is_explained():
    lesson = Lesson("egyptian", 0)
    lesson.do(find_action(lesson.actions(), "move"), 1)
    lesson.do(find_action(lesson.actions(), "tap"), 2)
    assert "That is a foul" in str(lesson.tip.words)


def test_a_game_with_no_lesson_points_to_its_rules(third_game):
    with pytest.raises(Problem, match=f"p2pcards rules {third_game.name}"):
        Lesson(third_game.name, 0)

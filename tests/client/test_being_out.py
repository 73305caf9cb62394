"""What a player sees who is out, while the others play on."""

import re

import msgspec
import pytest

from p2pcards.client.interaction.scene import Input
from p2pcards.client.language import Language
from tests.cli.tables import deal, sound_move, start_of, turn_of
from tests.client.buttons import Buttons

GAMES = pytest.mark.parametrize("name", ["burn", "egyptian"])


def first_out(name):
    game = deal(name, 4, seed=2)
    while not any(game.places):
        game.apply(sound_move(game))
    return next(seat for seat, place in enumerate(game.places) if place)


def scenes_while_out(name, way=Input.TOUCH, told_from=0):
    """Give the game, the scenes of the first one out and of a watcher, and the lines told."""
    game, seat, seq = deal(name, 4, seed=2), first_out(name), 0
    player = Buttons(start_of(game, seat), way=way)
    watcher = Buttons(start_of(game, None), way=way, watching=True)
    while not game.over and seq < 600:
        if seq >= told_from:
            lines = player.client.hear(turn_of(game, seq, seat), player.now)
            watcher.client.hear(turn_of(game, seq, None), watcher.now)
            if game.places[seat]:
                yield game, player.scene, watcher.scene, lines
            else:
                assert player.scene.sidebar is None
        game.apply(sound_move(game))
        seq += 1


def facts_in(name, **details):
    notes = (note for _, scene, _, _ in scenes_while_out(name, **details) for note in scene.notes)
    return list(dict.fromkeys(str(note.words) for note in notes))


@GAMES
def test_it_is_the_shared_screens_view_and_has_no_card_that_a_watcher_lacks(name):
    def cards_in(scene):
        text = msgspec.json.encode(scene.body, enc_hook=Language().say).decode()
        return set(re.findall(r'"([2-9TJQKA][SHDC])"', text))

    scenes = [(scene, watchers) for _, scene, watchers, _ in scenes_while_out(name)]
    assert len(scenes) > 10
    for scene, watchers in scenes:
        assert (scene.body.seat, scene.sidebar) == (None, watchers.sidebar)
        assert cards_in(scene) == cards_in(watchers)
        assert not watchers.notes


@GAMES
def test_the_facts_change_as_the_game_goes_on(name):
    assert len(facts_in(name)) >= 2


def test_a_fact_is_true_and_one_who_types_is_told_it():
    *_, lines = next(scenes_while_out("burn", Input.LINES))
    game, seat, pickups = deal("burn", 4, seed=2), first_out("burn"), []
    while not game.places[seat]:
        game.apply(sound_move(game))
        pickups.append(game.last().get("took", 0))
    assert f"The biggest pick-up so far was {max(pickups)} cards" in str(lines[-1].words)


def test_there_are_none_while_any_move_is_unknown():
    assert facts_in("burn", told_from=20) == []

"""A game that brings only its rules, to show that every layer can do with no more."""

from contextlib import contextmanager
from unittest.mock import patch

from p2pcards.games.catalog import GAMES, register
from p2pcards.games.moves import KINDS
from tests.third_game.game import Tricks


@contextmanager
def registered():
    with patch.dict(GAMES), patch.dict(KINDS):
        register(Tricks)
        yield Tricks

"""The strategy `expert:FILE`, which plays with the network that `train` wrote."""

import os
from pathlib import Path

from p2pcards.bots.catalog import HABITS
from p2pcards.bots.core.turn import BuiltIn, Turn
from p2pcards.bots.strategies import strong
from p2pcards.games.moves import Move


def trained_file(text: str, folder: Path) -> Path | None:
    """Find the file that `expert:FILE` names. `expert:NAME` is a function of a module."""
    source, _, file = text.partition(":")
    if source != "expert" or not file or file.isidentifier():
        return None
    return (folder / os.path.expanduser(file)).resolve()  # noqa: PTH111 - Path's raises on ~nobody


def trained_strategy(path: Path) -> BuiltIn:
    """Load a file, without running anything in it. Raises BadWeights."""
    by_game = {game: habits.trained(path) for game, habits in HABITS.items()}

    def expert(turn: Turn) -> Move | None:
        return by_game.get(turn.game, strong)(turn)

    return expert

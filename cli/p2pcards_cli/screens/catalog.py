"""How each game is painted, by the game's name."""

from collections.abc import Callable

from p2pcards.client.game.presenter import GameBody
from p2pcards_cli.screens.burn.screen import paint_burn
from p2pcards_cli.screens.egyptian.screen import paint_egyptian
from p2pcards_cli.screens.listed_game import paint_listed_game
from p2pcards_cli.screens.sheet import Sheet

_PAINTERS = {"burn": paint_burn, "egyptian": paint_egyptian}


def painter_of(game: str) -> Callable[[Sheet, GameBody], None]:
    """Find a game's painter. One that is not in the catalog has its facts and moves listed."""
    return _PAINTERS.get(game, paint_listed_game)

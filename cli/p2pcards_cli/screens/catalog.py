"""Every game's screen, by the game's name."""

from p2pcards_cli.screens.burn.screen import BurnScreen
from p2pcards_cli.screens.egyptian.screen import EgyptianScreen
from p2pcards_cli.screens.game_screen import GameScreen
from p2pcards_cli.screens.plain_screen import PlainScreen

_SCREENS: dict[str, type[GameScreen]] = {"burn": BurnScreen, "egyptian": EgyptianScreen}


def screen_of(game: str) -> type[GameScreen]:
    """A game that is not listed here gets the plain screen."""
    return _SCREENS.get(game, PlainScreen)

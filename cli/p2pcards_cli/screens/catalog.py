"""Every game's screen, by the game's name."""

from p2pcards_cli.screens.burn.screen import BurnScreen
from p2pcards_cli.screens.egyptian.screen import EgyptianScreen
from p2pcards_cli.screens.game_screen import GameScreen

SCREENS: dict[str, type[GameScreen]] = {"burn": BurnScreen, "egyptian": EgyptianScreen}

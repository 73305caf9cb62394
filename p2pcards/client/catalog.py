"""Every game's story, by the game's name."""

from p2pcards.client.burn.story import BurnStory
from p2pcards.client.egyptian.story import EgyptianStory
from p2pcards.client.game_story import GameStory

STORIES: dict[str, type[GameStory]] = {"burn": BurnStory, "egyptian": EgyptianStory}

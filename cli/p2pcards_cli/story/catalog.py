"""Every game's story, by the game's name."""

from p2pcards_cli.story.burn import BurnStory
from p2pcards_cli.story.egyptian import EgyptianStory
from p2pcards_cli.story.game_story import GameStory

STORIES: dict[str, type[GameStory]] = {"burn": BurnStory, "egyptian": EgyptianStory}

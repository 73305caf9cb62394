"""The rules pages, put together."""

from p2pcards.base.words import Words
from p2pcards.client.catalog import STORIES
from p2pcards.client.game_story import Section

CREDIT = Words(
    "Both games come from Lin Shuang's technical notebook (2006). They take two or more players "
    "and decks without jokers. A point marked as a ruling is our reading, where the original is "
    "silent or can be read in two ways."
)


def rules_page(game: str) -> tuple[Section, ...]:
    story = STORIES[game]
    settings = tuple(
        Words("{name} (`{key}`). {meaning}", name=label.name, key=key, meaning=label.meaning)
        for key, label in story.labels.items()
    )
    return (*story.rules_page, Section(Words("Settings, for the lobby or `--rule`"), settings))

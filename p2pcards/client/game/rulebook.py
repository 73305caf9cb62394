"""What there is to read about a game before playing it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from p2pcards.base.words import Text, Words
from p2pcards.client.naming import listed, sentences
from p2pcards.games.catalog import PRESETS
from p2pcards.games.game import Game, Rules
from p2pcards.games.settings import Setting

NOTEBOOK_CREDIT = Words(
    "Both games come from Lin Shuang's technical notebook (2006). They take two or more players "
    "and decks without jokers. Burn is a relative of Shithead and Palace, and Egyptian World of "
    "Egyptian Ratscrew: presets play those, and settings play your own house rules. A point marked "
    "as a ruling is our reading, where the original is silent or can be read in two ways."
)

_PRACTICE = Words("The screen points out each chance to tap.")


class Section(NamedTuple):
    """Part of a rules page."""

    title: Words
    points: tuple[Words, ...]


class Label(NamedTuple):
    """A setting as the lobby and the rules page explain it."""

    name: Words
    meaning: Words
    group: Words | None = None
    """The heading that it is listed under."""
    power: Words | None = None
    """For a setting that gives some rank a power: what that rank then does, in a word or so."""


class KeyPoint(NamedTuple):
    """A line or two of a summary."""

    lead: Text
    words: Words


@dataclass(frozen=True, slots=True)
class Rulebook:
    """Under one table's rules. Only its `reference` tells of rules that are not in force."""

    title: Words
    gist: Words
    """Enough to start playing."""
    typing_help: Words
    """How to type a move."""
    labels: Mapping[str, Label]
    """For each of the game's settings, in the order in which to list them."""
    presets: Mapping[str, Label] = field(default_factory=dict)
    """For each of the game's presets."""
    summary: tuple[KeyPoint, ...] = ()
    """Enough to play by. With the keys, it fits one screen."""
    sections: tuple[Section, ...] = ()
    variants: tuple[Section, ...] = ()
    """Parts of the original that are not in force."""
    credit: Words | None = None
    practice: Words = _PRACTICE
    """What practice mode does, in a game in which reactions count."""

    def in_brief(self) -> list[Words]:
        """Return the summary as lines to read out."""
        told = [Words("{name}: {value}", name=lead, value=words) for lead, words in self.summary]
        return told or [self.gist]

    def reference(self) -> tuple[Section, ...]:
        """Return what else could be played: the variants, the presets and the settings."""
        presets = {key: _with_settings(label, key) for key, label in self.presets.items()}
        lists = (
            Section(Words("Presets, for the lobby or `--preset`"), _explained(presets)),
            Section(Words("Settings, for the lobby or `--rule`"), _explained(self.labels)),
        )
        return (*self.variants, *(section for section in lists if section.points))


def _with_settings(label: Label, preset: str) -> Label:
    typed = (f"`{key}={str(value).lower()}`" for key, value in PRESETS[preset][1].items())
    settings = Words("It sets {settings}.", settings=listed(typed))
    return label._replace(meaning=sentences(label.meaning, settings))


def _explained(labels: Mapping[str, Label]) -> tuple[Words, ...]:
    return tuple(
        Words("{name} (`{key}`). {meaning}", name=label.name, key=key, meaning=label.meaning)
        for key, label in labels.items()
    )


def ruling(point: Words) -> Words:
    return Words("Ruling: {point}", point=point)


def house_rule(point: Words) -> Words:
    return Words("House rule: {point}", point=point)


def plain_rulebook(game: type[Game], rules: Rules) -> Rulebook:
    """Make a rulebook for a game that brings no words of its own."""
    return Rulebook(
        title=Words(game.name.capitalize()),
        gist=Words("This game has no written rules. On your turn, choose one of the legal moves."),
        typing_help=Words("Enter makes the move on offer. Or type the number of another."),
        labels={
            setting.key: Label(Words(setting.key), _range(setting)) for setting in game.settings
        },
    )


def _range(setting: Setting) -> Words:
    if isinstance(setting.default, bool):
        return Words("On or off.")
    return Words("From {low} to {high}.", low=setting.low, high=setting.high)

"""The opener's short choice of what to play, and saving a table's set-up to choose again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from p2pcards.base.words import Text, Words, quoted
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.interaction.scene import Action, Outcome, Question
from p2pcards.client.naming import listed
from p2pcards.client.set_up.summary import changed_rules, rules_in_brief, rules_name
from p2pcards.games.catalog import GAMES
from p2pcards.peer.commands import DeleteSetUp, SaveSetUp
from p2pcards.table.core.commands import SetUp
from p2pcards.table.core.events import SetUpsListed
from p2pcards.table.core.options import game_of
from p2pcards.table.core.set_ups import LAST, ORIGINAL, SavedSetUp, is_same_name, preset, set_up_of
from p2pcards.table.lobby.requests import with_change
from p2pcards_protocol.lobby import Lobby, Options

_OWN = "own rules"


class SetUpChoice(NamedTuple):
    key: str
    """What to type for it: the name of a game, a preset or a saved set-up, or `LAST`."""
    name: Text
    meaning: Words
    change: SetUp
    is_current: bool
    """Whether the table already is as this would make it."""
    is_saved: bool = False
    """Whether a player saved it under a name."""


class ShortChoice:
    """Lists each game's original and its presets, the saved set-ups, and the last game's."""

    def __init__(self) -> None:
        self.kept = SetUpsListed(())
        self._own_rules: SetUp | None = None
        """The table's latest rules that no other choice brings, so that a pick loses nothing."""

    def choices(self, lobby: Lobby) -> list[SetUpChoice]:
        if lobby.options.saved:  # a record to play on from sets the rules
            return []
        table = _essence(lobby)

        def choice(key: str, name: Text, meaning: Words, change: SetUp) -> SetUpChoice:
            is_current = _essence(with_change(lobby, change)) == table
            return SetUpChoice(key, name, meaning, change, is_current)

        found = []
        for game in GAMES:
            rulebook = rulebook_of(game)
            found.append(choice(game, rules_name(game, {}), rulebook.gist, preset(game)))
            for key, label in rulebook.presets.items():
                found.append(choice(key, label.name, label.meaning, preset(key)))
        for name, set_up in sorted(self.kept.set_ups, key=lambda saved: saved.name == LAST):
            # A count of players would deal at once, and the lobby has no row to take it back.
            change = replace(set_up, options=replace(set_up.options, players=None))
            shown_as = Words("Same as last time") if name == LAST else name
            saved = choice(name, shown_as, _in_brief(change), change)
            found.append(saved._replace(is_saved=name != LAST))
        if not any(one.is_current for one in found):
            self._own_rules = _rules_of(table)
        own = self._own_rules
        if own and not any(one.is_current and _rules_of(one.change) == own for one in found):
            title = rules_name(game_of(own.options), own.options.rules)
            found.append(choice(_OWN, title, _in_brief(own), own))
        return found

    def saving(self, refusal: Words | None) -> Action:
        """Offer to save the table's set-up. Replacing one of the same name is asked about first."""

        def save(name: str) -> Outcome:
            taken = _named(self.kept.set_ups, name)
            if taken is None or taken.name == LAST or not self.kept.may_replace:
                return SaveSetUp(name)
            question = Question(
                Words("Replace the set-up {name}?", name=taken.name),
                (Words("replaces it"), Words("keeps it")),
                is_for_people=True,
                is_follow_up=True,
            )
            return Action("replace_set_up", Words("replace it"), SaveSetUp(name), question=question)

        asking = Question(Words("Save both games' rules and the table's options under what name?"))
        label = Words("save set-up")
        return Action("save_set_up", label, save, ("k",), question=asking, refusal=refusal)

    def deleting(self, choices: Sequence[SetUpChoice]) -> Iterator[Action]:
        for name in (one.key for one in choices if one.is_saved and self.kept.may_replace):
            question = Question(
                Words("Delete the set-up {name}?", name=name),
                (Words("deletes it"), Words("keeps it")),
                is_for_people=True,
            )
            yield Action("delete_set_up", Words("delete"), DeleteSetUp(name), (), name, question)


def choosing_by_name(choices: Sequence[SetUpChoice], game: str, refusal: Words | None) -> Action:
    """Offer the choices to a player who types lines."""
    names = listed(one.key for one in choices)

    def choose(typed: str) -> Outcome:
        name = game if is_same_name(typed, ORIGINAL) else typed
        if found := next((one for one in choices if is_same_name(one.key, name)), None):
            return found.change
        unknown = Words(
            "There is no preset {name}. Choose one of: {names}.", name=quoted(typed), names=names
        )
        return unknown if typed else None

    asking = Question(Words("What will you play? Type one of: {names}.", names=names))
    return Action("choose_set_up", Words("choose"), choose, question=asking, refusal=refusal)


def _named(set_ups: Sequence[SavedSetUp], name: str) -> SavedSetUp | None:
    return next((saved for saved in set_ups if is_same_name(saved.name, name)), None)


def _rules_of(set_up: SetUp) -> SetUp:
    game = game_of(set_up.options)
    return SetUp(Options(game, changed_rules(game, set_up.options.rules)))


def _in_brief(set_up: SetUp) -> Words:
    return rules_in_brief(game_of(set_up.options), set_up.options.rules)


def _essence(lobby: Lobby) -> SetUp:
    """Return the lobby's set-up, alike whether a default was chosen or left."""
    set_up = set_up_of(lobby.options, lobby.other_rules)
    options, others = set_up.options, set_up.other_rules
    return SetUp(
        replace(options, rules=changed_rules(game_of(options), options.rules)),
        {game: changed_rules(game, rules) for game, rules in others.items()},
    )

"""What a player may look up about a game: the help, the rules, and the moves so far."""

from collections.abc import Iterator, Sequence

from p2pcards.base.words import Words
from p2pcards.client.game.rulebook import Rulebook
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.interaction.pages import OpenPage, Paragraph, Reading
from p2pcards.client.interaction.scene import Action, Input, KeyHelp, Outcome, Told

_HISTORY_ON_A_PAGE = 100


def help_actions(
    rulebook: Rulebook, way: Input, keys: Sequence[KeyHelp], commands: Sequence[Words] = ()
) -> Iterator[Action]:
    """Offer the help. It lists the keys or the typed commands, for a player who uses those."""

    def open_help(_: str) -> Outcome:
        if way.is_typed:
            return Told([*rulebook.in_brief(), *commands, rulebook.typing_help])
        reading = Reading(list(_help(rulebook, keys if way is Input.KEYS else ())))
        return OpenPage("help", rulebook.title, lambda: reading)

    def tell_rules(_: str) -> Told:
        return Told([line for part in rulebook.sections for line in (part.title, *part.points)])

    yield Action("help", Words("help"), open_help, ("?", "f1"), key_name="?")
    if way.is_typed:
        yield Action("rules", Words("the rules"), tell_rules)


def _help(rulebook: Rulebook, keys: Sequence[KeyHelp]) -> Iterator[Paragraph]:
    """Give the summary, the keys, and then the whole rules."""
    yield from (Paragraph(words, "summary", lead) for lead, words in rulebook.summary)
    if not rulebook.summary:
        yield Paragraph(rulebook.gist)
    yield from (Paragraph(key.does, "key", key.name) for key in keys)
    for section in rulebook.sections:
        yield Paragraph(section.title, "heading")
        yield from (Paragraph(point, "point") for point in section.points)
    if rulebook.credit:
        yield Paragraph(rulebook.credit, "credit")


def history_action(game: GameSoFar | None, way: Input, *, is_listed: bool = False) -> Action:
    """Offer the moves so far. `is_listed` puts its key in a terminal's bottom row."""

    def lines() -> list[Words]:
        told = [line.words for line in game.log] if game else []
        return told or [Words("Nothing has happened yet.")]

    def open_history(_: str) -> Outcome:
        if way.is_typed:
            return Told(lines())
        if way is Input.TOUCH:  # the latest on top, where a phone opens the page
            reading = Reading([Paragraph(one) for one in lines()[: -_HISTORY_ON_A_PAGE - 1 : -1]])
        else:
            reading = Reading([Paragraph(one) for one in lines()], from_end=True)
        return OpenPage("history", label, lambda: reading)

    label = Words("the moves so far")
    return Action("history", label, open_history, ("h",), key_name="h" if is_listed else None)

"""What a page shows over the table: a question or a notice, and the pages to read."""

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.scores import describe_scores
from p2pcards.client.table_client import TableClient
from p2pcards.games.game import Json
from p2pcards.web.labels import HISTORY, SCORES
from p2pcards.web.messages import SheetName

_HISTORY_LINES = 100


def describe_dialog(client: TableClient) -> Json | None:
    game, asking = client.evening.playing, client.asking
    if client.is_leaving:
        return _dialog("notice", [Words("Leaving the table…")])
    if client.mismatch:
        heading = Words("WARNING: the record does not match the game that you were shown.")
        return _dialog("warning", [heading, client.mismatch], "dismiss")
    if asking and asking.question:
        kind = "text" if asking.takes_text else "confirm"
        return _dialog(kind, [asking.question.text]) | {"yes": asking.label}
    if game and game.paused and game.paused.stuck:
        hope = Words("It goes on by itself when they are back.")
        return _dialog("notice", [game.paused.why, hope], "give_up")
    return _dialog("notice", [game.paused.why], "resume") if game and game.paused else None


def _dialog(kind: str, lines: list[Text], *choices: str) -> Json:
    return {"kind": kind, "lines": lines, "choices": choices}


def describe_sheet(evening: Evening, name: SheetName) -> Json:
    if name == "rules":
        return _rules(evening) | {"name": name}
    if name == "scores":
        title, points = SCORES, [describe_scores(evening).scoring]
    else:
        game = evening.playing or evening.finished
        latest_first = [line.words for line in reversed(game.log)] if game else []
        title, points = (
            HISTORY,
            latest_first[:_HISTORY_LINES] or [Words("Nothing has happened yet.")],
        )
    return {"name": name, "title": title, "sections": [{"title": "", "points": points}]}


def _rules(evening: Evening) -> Json:
    rules = evening.lobby.rules if evening.lobby else None
    rulebook = (
        evening.playing.rulebook if evening.playing else rulebook_of(evening.game_name, rules)
    )
    sections = [{"title": "", "points": rulebook.in_brief()}, *rulebook.page()]
    if rulebook.credit:
        sections.append({"title": "", "points": [rulebook.credit]})
    return {"title": rulebook.title, "sections": sections}

"""All that one page shows, as JSON in its player's language. page/types.js gives the shapes.

It is made from that player's client alone, which knows only their own view.
"""

import dataclasses
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from p2pcards.base.words import Text, Words
from p2pcards.client.actions import Action
from p2pcards.client.browsers import NO_INTERNET, way_in_for_phones
from p2pcards.client.burn.presenter import BurnPresenter
from p2pcards.client.egyptian.presenter import EgyptianPresenter
from p2pcards.client.game_so_far import GameSoFar
from p2pcards.client.naming import sentences
from p2pcards.client.presenter import PlainPresenter
from p2pcards.client.scores import describe_scores
from p2pcards.client.table_client import TableClient
from p2pcards.games.game import Json
from p2pcards.table.core.events import Invitation, TurnShown
from p2pcards.web.labels import describe_labels
from p2pcards.web.messages import SheetName
from p2pcards.web.overlays import describe_dialog, describe_sheet
from p2pcards.web.qr import qr_rows

_LOG_LINES = 3


def describe_scene(
    client: TableClient,
    actions: Sequence[Action],
    turn_number: int | None,
    sheet: SheetName | None,
    now: float,
) -> Json:
    evening, game = client.evening, client.evening.playing
    is_spectator = game.start.you is None if game else evening.is_watching
    turn = client.on_screen if game else None
    body = _body(client, turn, now)
    parts = {
        "bar": {"title": client.title(), "status": list(client.status(now))},
        "you": {
            "name": evening.me and evening.me.name,
            "is_watching": evening.is_watching,
            "is_spectator": is_spectator,
        },
        "turn": turn and _turn(turn, turn_number),
        "body": body,
        "actions": [
            {"id": one.id, "target": one.target, "label": one.label, "refusal": one.refusal}
            for one in actions
        ],
        "notes": [
            {"kind": note.kind, "words": note.words, "advice": note.advice}
            for note in client.notes(now)
        ],
        "log": [line.words for line in islice(reversed(game.log), _LOG_LINES)][::-1]
        if game
        else [],
        "spoken": _spoken(game, turn, body),
        "race": game and _race(game),
        "scores": describe_scores(evening) if is_spectator or sheet == "scores" else None,
        "invitation": evening.invitation and _invitation(evening.invitation),
        "dialog": describe_dialog(client),
        "sheet": sheet and describe_sheet(evening, sheet),
    }
    return {**as_json(parts, client.language.say), "labels": describe_labels(client.language.code)}


def as_json(value: Any, say: Callable[[Text], str]) -> Any:
    """The client's descriptions, whatever their fields. The table's own structs are left out."""
    match value:
        case None | str() | int() | float():
            return value
        case Words():
            return say(value)
        case dict():
            return {key: as_json(part, say) for key, part in value.items()}
        case tuple() if hasattr(value, "_asdict"):
            return as_json(value._asdict(), say)
        case list() | tuple():
            return [as_json(part, say) for part in value]
        case Struct():
            return None
    return as_json(_fields(value), say)


def _fields(description: Any) -> Json:
    return {one.name: getattr(description, one.name) for one in dataclasses.fields(description)}


def _body(client: TableClient, turn: TurnShown | None, now: float) -> Json:
    if turn:
        match client.presenter:
            case BurnPresenter() as burn:
                table = _fields(burn.describe(turn))
                return table | {"kind": "burn", "hands": None, "names": None}  # `others` has them
            case EgyptianPresenter() as egyptian:
                return _fields(egyptian.describe(turn)) | {"kind": "egyptian"}
            case PlainPresenter() as plain:
                return _fields(plain.describe(turn)) | {"kind": "plain"}
    if results := client.describe_results(now):
        return _fields(results) | {"kind": "results"}
    if lobby := client.describe_lobby(now):
        heading = Words("Players ({count})", count=lobby.seated)
        return _fields(lobby) | {"kind": "lobby", "heading": heading, "way_in": None}
    words = Words("Dealing…") if client.evening.playing else Words("Looking for the table…")
    return {"kind": "waiting", "words": words}


def _turn(turn: TurnShown, number: int | None) -> Json:
    motion = turn.last and _motion(turn.last)
    return {
        "number": number,
        "seq": turn.seq,
        "is_due": turn.due,
        "seat": turn.seat,
        "motion": motion,
    }


def _motion(last: Json) -> Json | None:
    """Where a move sent cards, if it touched the pile."""
    turned = [last["card"]] if last.get("card") else []
    cards = last.get("cards", []) if last["do"] == "play" else turned
    pile = "taken" if "took" in last else "burned" if last.get("burned") else None
    return {"player": last["player"], "cards": cards, "pile": pile} if cards or pile else None


def _spoken(game: GameSoFar | None, turn: TurnShown | None, body: Json) -> Text:
    """A flip is not in the log, since the picture says it all, but a screen reader must tell it."""
    if game and turn:
        last = turn.last
        told = game.words.tell(last, turn.view, None) if last and last["do"] != "stop" else ()
        return sentences(*told, game.situation(turn))
    waiting = body.get("waiting")
    return body.get("outcome") or (waiting.words if waiting else "")


def _race(game: GameSoFar) -> Json | None:
    if game.race is None:
        return None
    taps = [
        {
            "name": game.words.subject(tap.player),
            "ms": tap.ms,
            "time": Words("{ms} ms", ms=round(tap.ms)),
        }
        for tap in game.race.taps
    ]
    return {"taps": taps, "verdict": game.verdict(game.race)}


def _invitation(invitation: Invitation) -> Json:
    return {"qr": qr_rows(invitation.url), "lines": [way_in_for_phones(invitation), NO_INTERNET]}

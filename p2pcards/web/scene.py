"""All that one page shows, as JSON in its player's language. page/types.js gives the shapes.

It is made from that player's client alone, which knows only their own view.
"""

from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.evening.browsers import NO_INTERNET, way_in_for_phones
from p2pcards.client.evening.scores import describe_scores
from p2pcards.client.interaction.actions import Action
from p2pcards.client.table_client import TableClient
from p2pcards.games.game import Json
from p2pcards.table.core.events import Invitation
from p2pcards.web.game_scene import describe_game
from p2pcards.web.labels import describe_labels
from p2pcards.web.messages import SheetName
from p2pcards.web.overlays import describe_dialog, describe_sheet
from p2pcards.web.pastimes import Pastime
from p2pcards.web.qr import qr_rows
from p2pcards.web.wording import fields_of, worded

_BETWEEN_GAMES: Json = {"turn": None, "log": [], "race": None}


def describe_scene(
    client: TableClient,
    actions: Sequence[Action],
    turn_number: int | None,
    sheet: SheetName | None,
    pastime: Pastime | None,
    now: float,
) -> Json:
    evening, game = client.evening, client.evening.playing
    is_spectator = game.start.you is None if game else evening.is_watching and not pastime
    parts = {
        "bar": {"title": client.title(), "status": list(client.status(now))},
        "you": {
            "name": evening.me and evening.me.name,
            "is_watching": evening.is_watching,
            "is_spectator": is_spectator,
        },
        "actions": [
            {"id": one.id, "target": one.target, "label": one.label, "refusal": one.refusal}
            for one in actions
        ],
        "notes": [
            {"kind": note.kind, "words": note.words, "advice": note.advice}
            for note in client.notes(now)
        ],
        "scores": describe_scores(evening) if is_spectator or sheet == "scores" else None,
        "invitation": evening.invitation and _invitation(evening.invitation),
        "dialog": describe_dialog(client),
        "sheet": sheet and describe_sheet(evening, sheet),
        "guide": None,
        **(pastime.describe() if pastime else _table(client, turn_number, now)),
    }
    return {**worded(parts, client.language.say), "labels": describe_labels(client.language.code)}


def _table(client: TableClient, turn_number: int | None, now: float) -> Json:
    if client.evening.playing and client.presenter and client.on_screen:
        return describe_game(client.presenter, client.on_screen, turn_number)
    if results := client.describe_results(now):
        body, spoken = fields_of(results) | {"kind": "results"}, results.outcome
    elif lobby := client.describe_lobby(now):
        heading = Words("Players ({count})", count=lobby.seated)
        body = fields_of(lobby) | {"kind": "lobby", "heading": heading, "way_in": None}
        spoken = lobby.waiting.words
    else:
        spoken = Words("Dealing…") if client.evening.playing else Words("Looking for the table…")
        body = {"kind": "waiting", "words": spoken}
    return _BETWEEN_GAMES | {"body": body, "spoken": spoken}


def _invitation(invitation: Invitation) -> Json:
    return {"qr": qr_rows(invitation.url), "lines": [way_in_for_phones(invitation), NO_INTERNET]}

"""Turns a scene into the JSON that a page draws, with every sentence in its player's language.

page/types.js gives the shapes. A scene comes from one player's client, which knows only their view.
"""

from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import asdict, replace

from p2pcards.client.evening.browsers import InvitationBody
from p2pcards.client.game.presenter import GameBody
from p2pcards.client.interaction.scene import Action, Body, Scene
from p2pcards.client.language import Language
from p2pcards.games.game import Json
from p2pcards.web.labels import describe_labels
from p2pcards.web.qr import qr_rows

_LOG_LINES = 8

SceneParts = dict[str, msgspec.Raw]
"""Each part is JSON of its own, so that one that has not changed need not be sent again."""


def scene_as_json(scene: Scene, language: Language, **other_parts: object) -> SceneParts:
    page, dialog = scene.page, scene.dialog
    parts = {
        "bar": {"title": scene.title, "status": scene.status},
        "body": _body(scene.body),
        "actions": _actions(scene.actions),
        "guide": scene.guide,
        "notes": scene.notes,
        "page": page
        and asdict(page) | {"content": _body(page.content), "actions": _actions(page.actions)},
        "dialog": dialog
        and {"kind": dialog.kind, "lines": dialog.lines, "actions": _actions(dialog.actions)},
        "sidebar": None if scene.sidebar is None else [_body(one) for one in scene.sidebar],
        "seq": scene.turn and scene.turn.seq,
        "awaits_you": scene.awaits_you,
        "can_go_back": scene.can_go_back,
        **other_parts,
    }
    encode = msgspec.json.Encoder(enc_hook=language.say).encode
    said = {name: msgspec.Raw(encode(part)) for name, part in parts.items()}
    return said | {"labels": _labels(language.code)}


@cache
def _labels(code: str) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(describe_labels(code)))


def _body(body: Body) -> Body | Json:
    match body:
        case GameBody():
            return replace(body, log=body.log[-_LOG_LINES:])
        case InvitationBody():
            return asdict(body) | {"kind": "invitation", "qr": qr_rows(body.url)}
    return body


def _actions(actions: Sequence[Action]) -> list[Json]:
    """List what the page may draw a control for. It reports keys with no need to know them."""
    return [
        {
            "id": one.id,
            "target": one.target,
            "label": one.label,
            "is_refused": one.refusal is not None,
            "is_button": one.is_button,
            "is_raced": one.timing != "at leisure",
        }
        for one in actions
        if one.label
    ]

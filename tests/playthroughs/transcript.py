"""Writes scenes as text: the first in full, and of each later one only what has changed."""

import json
from collections import defaultdict

import msgspec

from p2pcards.client.language import Language

_LEFT_OUT = {"turn", "stale_at", "since"}
"""What no frontend draws: the table's own event, and readings of the clock."""
_WIDEST = 100


class Transcript:
    def __init__(self):
        self.lines = []
        self._before = {}

    def add_input(self, what):
        self.lines += ["", f">>> {what}"]

    def add_scene(self, scene):
        facts = dict(_facts("", _plain(scene)))
        changed = [f"{at}: {what}" for at, what in facts.items() if self._before.get(at) != what]
        gone = [at for at in self._before if facts.keys().isdisjoint(_prefixes(at))]
        self._before = facts
        if gone:
            changed.append(f"gone: {', '.join(_outermost(gone, facts))}")
        self.lines += ["", *changed] if changed else []


def _plain(value):
    """Turn a scene into JSON's types, with its words in English and its actions by name."""
    if not isinstance(value, msgspec.Struct):
        if isinstance(value, list | tuple):
            return [_plain(each) for each in value]
        return msgspec.to_builtins(value, enc_hook=Language().say)
    fields = msgspec.structs.asdict(value)
    plain = {"kind": value.__struct_config__.tag}
    for name, inner in fields.items():
        if name == "actions":
            plain[name] = _actions(inner)
        elif name == "log":
            plain[name] = [_plain(line.words) for line in inner[-1:]]
        elif name not in _LEFT_OUT:
            plain[name] = _plain(inner)
    return {name: inner for name, inner in plain.items() if inner not in (None, "", [], {})}


def _actions(actions):
    """Describe each action by its id. Those that differ only in their targets share a line."""
    targets = defaultdict(list)
    for action in actions:
        targets[action.id, _described(action)].append(action.target)
    told = {}
    for (name, description), (first, *others) in targets.items():
        also = f" | also for {', '.join(others)}" if others and description else ""
        told[f"{name} {first}".strip() if description else name] = (description or "-") + also
    return told


def _described(action):
    if not action.label:  # a card to touch, or a rank's key
        return ""
    parts = [
        _plain(action.label),
        action.keys and f"keys {' '.join(map(repr, action.keys))}",
        action.is_button and "button",
        action.timing != "at leisure" and action.timing,
        action.question and f"asks: {_plain(action.question.text)}",
        action.refusal and f"refused: {_plain(action.refusal)}",
    ]
    return " | ".join(filter(None, parts))


def _facts(path, value):
    """List each path with its value, going deeper only where one line would be too long."""
    text = _in_brief(value)
    is_item = path.rpartition(".")[2].isdigit()
    if isinstance(value, dict) and not is_item and (len(text) > _WIDEST or not path.count(".")):
        for name, inner in value.items():
            yield from _facts(f"{path}.{name}".lstrip("."), inner)
    elif isinstance(value, list) and len(text) > _WIDEST:
        for number, inner in enumerate(value):
            yield from _facts(f"{path}.{number}", inner)
    else:
        yield path, text


def _in_brief(value):
    if isinstance(value, dict):
        shown = (key if it is True else f"{key}={_in_brief(it)}" for key, it in _held(value))
        return f"({' '.join(shown)})"
    if isinstance(value, list):
        return f"[{', '.join(map(_in_brief, value))}]"
    return value if isinstance(value, str) else json.dumps(value)


def _held(fields):
    return ((key, value) for key, value in fields.items() if value is not False)


def _outermost(gone, facts):
    """Name each part that has gone, and not the parts inside it."""
    standing = {prefix for path in facts for prefix in _prefixes(path)}
    named = (next((at for at in _prefixes(path) if at not in standing), None) for path in gone)
    return dict.fromkeys(filter(None, named))


def _prefixes(path):
    parts = path.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]

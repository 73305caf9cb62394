"""Keeps the Chinese catalogue in step with the `Words("...")` in the source.

`python -m tests.client.sentences` adds new sentences to it, untranslated, drops those that are no
longer used, and lists what is left to translate.
"""

import ast
from pathlib import Path

import polib

ROOT = Path(__file__).parents[2]
CATALOGUE = ROOT / "p2pcards" / "client" / "locale" / "zh.po"


def templates():
    """Each template, in the source's order, with the file that first has it."""
    found = {}
    for path in sorted(path for top in ("cli", "p2pcards") for path in (ROOT / top).rglob("*.py")):
        calls = [
            node
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Words"
        ]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if isinstance(call.args[0], ast.Constant) and call.args[0].value:
                found.setdefault(call.args[0].value, path.relative_to(ROOT).as_posix())
    return found


def update():
    catalogue = polib.pofile(str(CATALOGUE), wrapwidth=0)
    known = {entry.msgid: entry.msgstr for entry in catalogue}
    catalogue[:] = [
        polib.POEntry(msgid=template, msgstr=known.pop(template, ""), occurrences=[(file, "")])
        for template, file in templates().items()
    ]
    catalogue.save()
    for template, translation in known.items():
        print(f"dropped: {template!r} = {translation!r}")
    for entry in catalogue.untranslated_entries():
        print(f"to translate: {entry.msgid!r}")


if __name__ == "__main__":
    update()

import re
from pathlib import Path

import p2pcards

SOURCE = Path(p2pcards.__file__).parent
WORDS = re.compile(r"\b(burn|egyptian|flip|double(?! quotes)|sandwich|pickup|blind)s?\b", re.I)


def test_outside_its_folders_only_a_catalog_names_a_game_or_its_moves():
    paths = [
        path
        for layer in ("games", "bots", "arena", "peer")
        for path in (SOURCE / layer).rglob("*.py")
        if not {"burn", "egyptian"} & {*path.relative_to(SOURCE).parts}
        and path.name != "catalog.py"
    ]
    assert len(paths) > 20
    assert [path for path in paths if WORDS.search(path.read_text(encoding="utf-8"))] == []

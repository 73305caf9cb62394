"""The architecture page says what the code does."""

import ast
import re
from pathlib import Path

import pytest

from p2pcards.games.catalog import GAMES
from p2pcards.net.link import link
from p2pcards.table.raft import election
from p2pcards.table.referee import arbiter

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def classes():
    paths = (path for top in ("p2pcards", "cli", "protocol") for path in (ROOT / top).rglob("*.py"))
    nodes = (node for path in paths for node in ast.parse(path.read_bytes()).body)
    return {node.name for node in nodes if isinstance(node, ast.ClassDef)}


@pytest.mark.parametrize(
    ("enum", "module"), [("RaftRole", election), ("Phase", arbiter), ("LinkState", link)]
)
def test_a_diagram_has_the_transitions_of_its_table(enum, module):
    diagram = PAGE.partition(f"`{enum}` in")[2].split("```")[1]
    drawn = set(re.findall(r"(\w+) --> (\w+)", diagram))
    assert drawn == {(a.value, b.value) for a, after in module.TRANSITIONS.items() for b in after}


def test_every_class_that_the_page_names_exists():
    assert set(re.findall(r"`([A-Z][a-z]\w+)`", PAGE)) - classes() == {"Case"}


def outside_the_games(pattern):
    """The source files that are neither a game's own nor a catalog."""
    files = (
        path for top in ("cli", "p2pcards", "protocol") for path in (ROOT / top).rglob(pattern)
    )
    own = {"catalog", *GAMES}
    return [path for path in files if not own & {*path.relative_to(ROOT).parts, path.stem}]


def test_only_its_own_files_and_the_catalogs_name_a_game():
    names = "|".join(GAMES)
    naming = re.compile(rf"""(?<!new_game\()["'](?:{names})["']|\./?(?:{names})\b""")
    files = [*outside_the_games("*.py"), *outside_the_games("*.js"), *outside_the_games("*.css")]
    assert len(files) > 200
    assert [path.name for path in files if naming.search(path.read_text(encoding="utf-8"))] == []

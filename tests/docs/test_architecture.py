"""The architecture page says what the code does."""

import ast
import re
from pathlib import Path

import pytest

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

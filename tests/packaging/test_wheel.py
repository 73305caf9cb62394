"""The wheel, built by way of the sdist and installed where the checkout cannot be imported."""

import ast
import json
import secrets
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import venv
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.environment import CHECKOUT, python_in

# One worker takes them all, so that the wheel is built once.
pytestmark = pytest.mark.xdist_group("wheel")

PACKAGES = {
    "p2pcards": CHECKOUT,
    "p2pcards_protocol": CHECKOUT / "protocol",
    "p2pcards_cli": CHECKOUT / "cli",
}
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def build(target, source, folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder, cwd=source)
    (built,) = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def unpacked_sdist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    with tarfile.open(build("sdist", CHECKOUT, tmp_path_factory.mktemp("sdist"))) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)  # new in 3.11.4
        sdist.extractall(folder)
    return next(folder.iterdir())


@pytest.fixture(scope="module")
def wheel(unpacked_sdist, tmp_path_factory):
    return build("wheel", unpacked_sdist, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The scripts' folder of an environment that has the wheel, and borrows our dependencies."""
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, symlinks=sys.platform != "win32")
    install = ["pip", "install", "--offline", "--no-cache", "--no-deps", wheel]
    run(sys.executable, "-m", "uv", *install, "--python", python_in(folder), cwd=folder)
    # Python reads no .pth file in a folder that a .pth file names, so the checkout stays out.
    libraries = sysconfig.get_path("purelib", "venv", {"base": folder})
    Path(libraries, "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return python_in(folder).parent


@pytest.fixture(autouse=True)
def _no_other_path(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PYTHONUTF8", "1")


def test_the_sdist_can_be_set_up_and_tested(unpacked_sdist):
    needed = ["Makefile", "README.md", "tools/environment.py", "tests/conftest.py", "docs/rules.md"]
    assert [name for name in needed if not (unpacked_sdist / name).is_file()] == []


def test_the_wheel_has_the_source_translations_and_type_marks_and_no_more(contents):
    expected = {f"{package}/py.typed" for package in PACKAGES} | {
        path.relative_to(root).as_posix()
        for package, root in PACKAGES.items()
        for pattern in ("**/*.py", "**/*.po", "**/*.weights", "web/page/**/*.*")
        for path in (root / package).glob(pattern)
    }
    assert {"p2pcards/client/locale/zh.po", "p2pcards/web/page/index.html"} <= expected
    assert {name for name in contents if ".dist-info/" not in name} == expected


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_wheel_depends_on_just_what_it_imports(contents):
    """A game cannot show this, since the borrowed libraries include the test tools."""
    sources = [source for name, source in contents.items() if name.endswith(".py")]
    modules = {module for source in sources for module in imported_by(source)}
    owners = packages_distributions()
    imported = {
        canonicalize_name(owner)
        for module in modules - sys.stdlib_module_names - PACKAGES.keys()
        for owner in owners.get(module, [module])
    }
    needed = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["rl"]
    declared = {canonicalize_name(Requirement(each).name) for each in needed}
    assert imported == declared


def test_the_checkout_is_out_of_reach(installed, tmp_path):
    names = [*PACKAGES, "cli", "protocol", "tests", "tools"]
    find = f"import importlib.util as u; [print(s.origin) for s in map(u.find_spec, {names}) if s]"
    found = run(installed / "python", "-c", find, cwd=tmp_path).splitlines()
    assert [Path(origin).is_relative_to(installed.parent) for origin in found] == [True] * 3


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_the_installed_command_plays_a_game_that_verifies(installed, game, tmp_path):
    table = ["--table", secrets.token_hex(4), "--players=2", "--bots=1", "--pace=0"]
    options = [*table, "--max-moves=60", "--json", "--record=game.jsonl"]
    lines = run(installed / "p2pcards", "bot", game, *options, cwd=tmp_path).splitlines()
    events = [json.loads(line)["event"] for line in lines]
    assert {"start", "move", "result"} <= set(events)
    run(installed / "p2pcards", "verify", "game.jsonl", cwd=tmp_path)


def test_the_installed_command_has_the_rules_in_each_language(installed, tmp_path):
    english, chinese = (
        run(installed / "p2pcards", "rules", "--lang", lang, cwd=tmp_path) for lang in ("en", "zh")
    )
    assert "Burn" in english
    assert "Egyptian World" in english
    assert "牌" in chinese

"""What `make play` does before it plays. pip is stood in for, so nothing is downloaded."""

import importlib.util
import runpy
import shutil
import subprocess
import sys
import venv

import pytest

from tools import environment
from tools.environment import CHECKOUT, make_venv, python_in, set_up


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "checkout").mkdir()
    (tmp_path / "checkout/pyproject.toml").write_text("one")
    return tmp_path / "checkout"


@pytest.fixture
def steps(monkeypatch):
    taken = []

    def make(folder):
        taken.append("make")
        venv.create(folder, clear=True, symlinks=sys.platform != "win32")

    def install(_venv, *what):
        taken.append("install dev" if what[-1].endswith("[dev]") else "install")

    monkeypatch.setattr(environment, "make_venv", make)
    monkeypatch.setattr(environment, "pip_install", install)
    monkeypatch.setattr(environment, "uv_install", lambda *_: False)
    monkeypatch.setattr(environment, "_has_pip", lambda _: True)
    return taken


def test_it_installs_only_what_is_new(checkout, steps):
    for dev in (False, False, True, True, False):
        set_up(checkout / ".venv", checkout, dev)
    assert steps == ["make", "install", "install dev"]
    (checkout / "pyproject.toml").write_text("two")
    set_up(checkout / ".venv", checkout, False)
    assert steps[3:] == ["install"]


def test_pip_is_not_needed_for_the_tools_if_uv_installs_them(checkout, steps, monkeypatch):
    monkeypatch.setattr(environment, "uv_install", lambda *_: True)
    set_up(checkout / ".venv", checkout, True)
    assert steps == ["make"]


def test_a_moved_checkout_gets_a_new_environment(checkout, steps):
    set_up(checkout / ".venv", checkout, False)
    moved = checkout.rename(checkout.with_name("moved"))
    set_up(moved / ".venv", moved, False)
    assert steps == ["make", "install"] * 2


def test_an_environment_whose_python_is_gone_is_made_again(checkout, steps):
    set_up(checkout / ".venv", checkout, False)
    python_in(checkout / ".venv").unlink()
    set_up(checkout / ".venv", checkout, False)
    assert steps == ["make", "install"] * 2


def test_a_failed_install_is_tried_again(checkout, steps, monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr(environment, "pip_install", lambda *_: sys.exit("pip failed"))
        with pytest.raises(SystemExit):
            set_up(checkout / ".venv", checkout, False)
    set_up(checkout / ".venv", checkout, False)
    assert steps == ["make", "install"]


def test_a_folder_of_other_things_is_not_cleared(checkout):
    with pytest.raises(SystemExit, match="is not a virtual environment"):
        make_venv(checkout)
    assert (checkout / "pyproject.toml").exists()


@pytest.mark.parametrize("script", ["__init__.py", "kit_installer.py"])
def test_an_old_python_is_told_so(script, monkeypatch):
    with monkeypatch.context() as old:
        old.setattr(sys, "version_info", (3, 10, 13))
        with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
            runpy.run_path(str(CHECKOUT / "tools" / script), run_name="__main__")


@pytest.mark.parametrize("missing", ["venv", "ensurepip"])
def test_a_python_without_venv_is_told_what_to_install(missing, tmp_path, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != missing)
    with pytest.raises(SystemExit, match=rf"apt install python3\.{sys.version_info[1]}-venv"):
        make_venv(tmp_path / "venv")


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_says_when_there_is_no_python():
    done = subprocess.run(
        ["make", "python", "PYTHON=no-such-python"], cwd=CHECKOUT, capture_output=True, text=True
    )
    assert done.returncode
    assert "there is no no-such-python here" in done.stderr

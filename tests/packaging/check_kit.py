"""The archives that `make kit` left in dist/kit, unpacked and played as a guest would.

This machine's own is played against the checkout. Under `make test-kit`, so is Windows's, in Wine.
"""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.packaging.check_wine import play_a_game
from tests.whole.peers import COMMAND
from tools.archives import ARCHIVES, LINUX, MACOS, WINDOWS
from tools.environment import CHECKOUT

KIT = CHECKOUT / "dist/kit"
NATIVE = {"linux": LINUX, "darwin": MACOS, "win32": WINDOWS}[sys.platform]


@pytest.fixture(scope="module", params=[NATIVE, "Wine"], ids=["native", "wine"])
def program(request, tmp_path_factory):
    in_wine = request.param == "Wine"
    if in_wine and "WINDOWS_PYTHON" not in os.environ:
        pytest.skip("needs Wine: run make test-kit")
    archive = WINDOWS if in_wine else NATIVE
    folder = tmp_path_factory.mktemp("guest") / "我的 games"
    if not archive.is_for_windows:
        folder.mkdir()
        subprocess.run(["tar", "xf", KIT / archive.file_name], cwd=folder, check=True)
        return [str(folder / archive.name / "p2pcards")]
    shutil.unpack_archive(KIT / archive.file_name, folder)
    if in_wine:
        adapt = [CHECKOUT / "tools/wine.sh", "adapt", archive.libraries(folder)]
        subprocess.run(adapt, check=True)
    return ["wine"] * in_wine + [str(folder / "p2pcards.exe")]


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.name)
def test_each_archive_is_under_70_mb(archive):
    assert (KIT / archive.file_name).stat().st_size < 70e6


def test_it_plays_a_whole_game(program, tmp_path):
    play_a_game(tmp_path, "burn", program, COMMAND)


def test_it_starts_worker_processes(program):
    simulate = [*program, "simulate", "burn", "--games=4", "--jobs=2", "--json"]
    simulate += ["--strategy=expert", "--strategy=simple"]  # so that numpy is loaded too
    done = subprocess.run(simulate, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["games"] == 4


def test_with_no_arguments_it_opens_a_table_whatever_python_is_set_up(program, tmp_path):
    elsewhere = os.environ | {"PYTHONHOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    (tmp_path / "trio.py").write_text("raise SystemExit('the wrong one')")
    done = subprocess.run(
        program, input="", env=elsewhere, capture_output=True, encoding="utf-8", timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "127.0.0.1" in done.stdout

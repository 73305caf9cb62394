"""The kit's archives, made of stand-ins for CPython. check_kit.py plays the real ones."""

import os
import runpy
import subprocess
import sys
import tarfile
import zipfile

import pytest

from p2pcards_cli import main as entry_point
from tools import archives, conda_python
from tools.archives import LINUX, WINDOWS


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_what_only_an_unused_package_needs_is_left_out():
    depends = {
        "python": ["__glibc", "libsqlite", "openssl"],
        "libsqlite": ["icu", "libzlib"],
        "openssl": ["libzlib", "python"],
        "icu": [],
        "libzlib": [],
    }
    assert conda_python.needed(depends) == {"python", "openssl", "libzlib"}


def test_packages_are_merged_and_trimmed_and_keep_their_licences(tmp_path):
    touch(tmp_path / "python", "info/licenses/LICENSE", "Lib/os.py", "Lib/__pycache__/os.pyc")
    touch(tmp_path / "ssl", "info/index.json", "Lib/ssl.dll", "Lib/ssl.pdb", "include/ssl.h")
    for package in ("python", "ssl"):
        conda_python.merge(tmp_path / package, tmp_path / "all")
    archives.trim(tmp_path / "all")
    assert files(tmp_path / "all") == {"Lib/os.py", "Lib/ssl.dll", "licenses/python/LICENSE"}


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
def test_the_unpacked_program_finds_its_python_even_through_a_link(tmp_path):
    python = f"python/bin/python{archives.PYTHON}"
    touch(tmp_path / "draft", python)
    (tmp_path / "draft" / python).write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "draft" / python).chmod(0o755)
    archives.add_program(LINUX, tmp_path / "draft", tmp_path / "no launcher")
    packed = archives.pack(LINUX, tmp_path / "draft", tmp_path)

    (tmp_path / "my games").mkdir()
    subprocess.run(["tar", "xf", packed], cwd=tmp_path / "my games", check=True)
    folder = tmp_path.resolve() / "my games" / LINUX.name
    (tmp_path / "link").symlink_to(folder / "p2pcards")
    given = subprocess.check_output([tmp_path / "link", "a *", "$OS"], text=True).splitlines()
    assert given == ["-I", str(folder / "python/start.py"), "a *", "$OS"]
    with tarfile.open(packed) as tar:
        assert {(member.uid, member.uname) for member in tar} == {(0, "")}


def test_windows_gets_a_program_at_the_top_of_its_zip(tmp_path):
    touch(tmp_path / "draft", "python/python.exe")
    (tmp_path / "launcher").write_bytes(b"MZ")
    archives.add_program(WINDOWS, tmp_path / "draft", tmp_path / "launcher")
    with zipfile.ZipFile(archives.pack(WINDOWS, tmp_path / "draft", tmp_path)) as packed:
        assert packed.namelist() == ["p2pcards.exe", "python/", "python/python.exe"]
        assert packed.read("p2pcards.exe").startswith(b"MZ#!<launcher_dir>\\python\\python.exe")


def test_an_archive_past_the_limit_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    (tmp_path / "draft").mkdir()
    (tmp_path / "draft/large").write_bytes(os.urandom(1_000_000))
    with pytest.raises(SystemExit, match="must stay under 1 MB"):
        archives.pack(LINUX, tmp_path / "draft", tmp_path)


@pytest.mark.parametrize(
    ("given", "status", "run", "waits"),
    [
        ([], 0, ["play"], False),
        ([], 130, ["play"], False),
        ([], 3, ["play"], True),
        (["doctor"], 3, ["doctor"], False),
    ],
)
def test_a_double_click_plays_and_keeps_an_error_in_view(given, status, run, waits, monkeypatch):
    asked = []
    with monkeypatch.context() as windows:
        windows.setattr(os, "environ", dict(os.environ))
        windows.setattr(entry_point, "main", lambda: sys.exit(status))
        windows.setattr("builtins.input", asked.append)
        windows.setattr(sys, "argv", ["p2pcards", *given])
        windows.setattr(sys, "platform", "win32")
        with pytest.raises(SystemExit) as ended:
            runpy.run_module("tools.archive_start", run_name="__main__")
        assert (ended.value.code, sys.argv[1:], bool(asked)) == (status, run, waits)

"""Keys, locks and finished games in the data folder."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from p2pcards.games.records import BadRecord
from p2pcards.store.home import BadHome, data_folder, open_profile
from p2pcards.store.record_files import read_record
from p2pcards.store.results import games_over, keep_game, kept_paths, note_over, read_kept

SAMPLE = Path(__file__).parents[1] / "samples" / "home"
ANN_S_KEY = "a54f663d7e8780020cb3ec6d802afdfd531cfc8e681baf4bb4fdba4f6024417f"


def key_of(name, table="party"):
    with open_profile(name, table) as profile:
        return profile.identity.key


def test_a_stored_data_folder_still_opens():
    shutil.copytree(SAMPLE, data_folder())
    with open_profile("Ann", "party") as profile:
        assert profile.identity.key.hex() == ANN_S_KEY
        assert games_over(profile) == (b"\1" * 16, b"\2" * 16)
        assert profile.journal_path("Party").name == "c8fe9f4f4f5c32e9.journal"
    kept = [read_kept(path) for path in kept_paths(data_folder())]
    assert [(game.record.game, game.name, game.you) for game in kept] == [
        ("burn", "Ann", 1),
        ("egyptian", "Ann", 0),
    ]


def test_a_name_keeps_its_key_and_a_second_process_gets_another():
    with open_profile("Ann", "party") as first, open_profile("Ann", "party") as second:
        assert (first.name, second.name) == ("Ann", "Ann 2")
        assert first.identity.key != second.identity.key
    assert key_of("Ann") == first.identity.key != key_of("Bo")


def test_a_killed_process_frees_its_key():
    holder = (
        "from p2pcards.store.home import open_profile\n"
        "with open_profile('Ann', 'party') as profile:\n"
        "    print(profile.identity.key.hex(), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", holder], **pipes) as process:
        held = bytes.fromhex(process.stdout.readline())
        assert key_of("Ann") != held
        process.kill()
    assert key_of("Ann") == held


def lock_as_the_first_release_does(file):
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def test_this_release_and_the_first_keep_each_other_out_of_a_key_s_folder():
    with open_profile("Ann", "party") as first:
        path = first.folder / "lock"
        with path.open("rb+") as theirs, pytest.raises((BlockingIOError, PermissionError)):
            lock_as_the_first_release_does(theirs)
    with path.open("rb+") as theirs:  # the file is still there
        lock_as_the_first_release_does(theirs)
        assert key_of("Ann") != first.identity.key
        assert os.path.samestat(path.stat(), os.fstat(theirs.fileno()))
    assert key_of("Ann") == first.identity.key


def test_the_key_with_a_game_at_this_table_is_preferred():
    with open_profile("Ann", "party") as first, open_profile("Ann", "party") as second:
        second.journal_path("party").touch()
    assert key_of("Ann", "PARTY") == second.identity.key
    assert key_of("Ann", "other") == first.identity.key


def test_old_journals_are_cleared_unless_their_key_is_running():
    def journal(profile, table, age_s):
        path = profile.journal_path(table)
        path.touch()
        os.utime(path, (time.time() - age_s,) * 2)
        return path

    with open_profile("Bo", "party") as bo:
        journals = [journal(bo, "old", 90_000), journal(bo, "new", 80_000)]
    with open_profile("Cy", "party") as cy:
        journals.append(journal(cy, "paused", 90_000))
        key_of("Ann")
    assert [path.exists() for path in journals] == [False, True, True]


@pytest.mark.parametrize(
    "name", ["../../x", "/etc", "CON", "a\0b\x1b[2J", "牌" * 200, "\udcff", " "]
)
def test_names_never_become_paths(name):
    with open_profile(name, name) as profile, open_profile(name, name) as second:
        assert profile.name.isprintable()
        assert 0 < len(second.name) <= 24
        assert second.name != profile.name
        inside = profile.journal_path(name).relative_to(data_folder())
        assert len(inside.parts) == 4
        assert set("".join(inside.parts)) <= set("abcdefghijklmnopqrstuvwxyz0123456789.-")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_key_is_readable_by_its_owner_alone():
    with open_profile("Ann", "party") as profile:
        path = profile.folder / "identity.json"
    assert (path.stat().st_mode & 0o777, profile.folder.stat().st_mode & 0o777) == (0o600, 0o700)
    path.chmod(0o644)
    key_of("Ann")
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("stored", "advice"),
    [
        (b"", "Delete that file"),
        (b"[]", "Delete that file"),
        (b'{"format":1,"secret":"00"}', "Delete that file"),
        (b"[" * 4000, "Delete that file"),
        (b'{"format":2}', "Upgrade"),
    ],
    ids=["empty", "a list", "short", "deep", "newer"],
)
def test_a_key_that_cannot_be_read_is_reported_and_left_alone(stored, advice):
    with open_profile("Ann", "party") as profile:
        path = profile.folder / "identity.json"
    path.write_bytes(stored)
    with pytest.raises(BadHome, match=advice):
        key_of("Ann")
    assert path.read_bytes() == stored


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_saved_again_by_an_editor_is_the_same_key(encoding):
    with open_profile("Ann", "party") as profile:
        path = profile.folder / "identity.json"
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding, newline="\r\n")
    assert key_of("Ann") == profile.identity.key


def test_a_data_folder_that_cannot_be_written_is_a_clear_problem():
    data_folder().touch()
    with pytest.raises(BadHome, match="set P2PCARDS_HOME"):
        key_of("Ann")


def test_a_game_is_kept_whole_with_its_seat_and_once_for_each_key():
    record = read_record(kept_paths(SAMPLE)[0])
    with open_profile("Bo", "party") as bo, open_profile("Cy", "party") as cy:
        path = keep_game(bo, bytes(16), record, 0)
        keep_game(bo, bytes(16), record, 0)
        keep_game(cy, bytes(16), record, None)
    kept = read_kept(path)
    assert (kept.name, kept.you, kept.record.moves) == ("Bo", 0, record.moves)
    assert len({read_kept(path).id for path in kept_paths(data_folder())}) == 2


def test_a_game_that_cannot_be_kept_is_a_clear_problem():
    with open_profile("Bo", "party") as bo:
        (data_folder() / "games").touch()
        with pytest.raises(BadHome, match="Cannot write"):
            keep_game(bo, bytes(16), read_record(kept_paths(SAMPLE)[0]), 0)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"you":1', '"you":7', "damaged"),
        ('"finished":"', '"finished":"x', "damaged"),
        ('"name":"Ann"', '"name":null', "damaged"),
        ('"kept"', '"other"', "lost"),
        ('"kept","format":1', '"kept","format":2', "Upgrade"),
    ],
)
def test_a_kept_game_with_a_bad_note_is_refused(tmp_path, old, new, cause):
    path = tmp_path / "game.jsonl"
    path.write_text(kept_paths(SAMPLE)[0].read_text().replace(old, new))
    with pytest.raises(BadRecord, match=cause):
        read_kept(path)


def test_the_latest_games_over_are_remembered(monkeypatch):
    monkeypatch.setattr("p2pcards.store.results.GAMES_REMEMBERED", 2)
    with open_profile("Ann", "party") as profile:
        (profile.folder / "over.json").write_text("{")
        assert games_over(profile) == ()
        for number in (1, 2, 2, 3):
            note_over(profile, bytes([number]) * 16)
        assert games_over(profile) == (b"\2" * 16, b"\3" * 16)


def test_a_name_as_spelt_keeps_the_key_that_version_1_made_for_it():
    long = "👩\u200d🚀" * 12  # cut short sooner than version 1 cuts it
    assert key_of(long) == key_of("👩🚀" * 12)
    with open_profile("👩\u200d🚀", "party") as profile:
        assert profile.name == "👩\u200d🚀"

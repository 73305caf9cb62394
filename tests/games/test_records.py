import json
import os
import re
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pcards import BadRecord, read_record, write_record
from p2pcards.base import files
from p2pcards.games import records
from p2pcards.games.records import parse_record

SAMPLES = Path(__file__).parent.parent / "samples"
STATES = json.loads((SAMPLES / "record-1-states.json").read_text(encoding="utf-8"))
TEXT = (SAMPLES / "record-1-burn.jsonl").read_text(encoding="utf-8")
HEADER, *LINES = TEXT.splitlines()
CLEAN = parse_record(TEXT.encode())


def refusal(*lines):
    with pytest.raises(BadRecord) as bad:
        parse_record("\n".join(lines).encode(errors="surrogateescape"))
    assert str(bad.value).isprintable()
    return bad.value.line, str(bad.value.words)


def header_with(**keys):
    return json.dumps(json.loads(HEADER) | keys)


@pytest.mark.parametrize("name", STATES)
def test_stored_samples_read_and_write_as_they_always_have(name):
    record = read_record(SAMPLES / name)
    assert record.replay().state().items() >= STATES[name].items()
    stored = (SAMPLES / name).read_text(encoding="utf-8").splitlines()
    assert record.text().splitlines()[1:] == stored[1:]  # the header gains any newer settings
    assert parse_record(record.text().encode()) == record


def recase(change):
    return re.sub(r'"[2-9TJQKA][SHDC]"', lambda card: change(card[0]), TEXT).encode()


AS_SAVED = {
    "notepad": ("\ufeff" + TEXT.replace("\n", "\r\n")).encode(),
    "powershell": ("\ufeff" + TEXT.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-16 unmarked": TEXT.encode("utf-16-le"),
    "utf-32": TEXT.encode("utf-32"),
    "old mac": TEXT.replace("\n", "\r").encode(),
    "crlf converted twice": TEXT.replace("\n", "\r\r\n").encode(),
    "no last newline": TEXT.rstrip().encode(),
    "blank lines and indents": ("\n" + TEXT.replace("\n", " \n\n\t")).encode(),
    "pasted from a page": TEXT.replace("\n", "\u00a0\n").encode(),
    "joined with marks": TEXT.replace("\n", "\n\ufeff").encode(),
    "dos end of file": TEXT.encode() + b"\x1a",
    "lower case": recase(str.lower),
    "tens": recase(lambda card: card.replace("T", "10")),
    "symbols": recase(lambda card: card.translate(str.maketrans("SHDC", "♠♥♦♣"))),
    "sorted, spaced, escaped and added to": "\n".join(
        json.dumps(json.loads(line) | {"later": [1]}, sort_keys=True) for line in TEXT.splitlines()
    ).encode(),
}


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_record_as_people_save_it_reads_like_a_clean_one(how):
    assert parse_record(AS_SAVED[how]) == CLEAN


def test_settings_left_out_have_their_defaults_and_are_written():
    written = json.loads(parse_record(header_with(rules={}).encode()).text())["rules"]
    assert written.items() >= json.loads(HEADER)["rules"].items() | {("burn_card", "T")}


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"format": 2}, "Upgrade"),
        ({"format": True}, "must be 1"),
        ({"game": "\x1b[2J"}, "no game"),
        ({"players": ["Ann"]}, "2 to 48"),
        ({"players": 2}, "list of names"),
        ({"rules": {"blinds": 3}}, "Did you mean blind"),
        ({"rules": {"decks": 2}}, "needs 104"),
        ({"rules": []}, "settings"),
        ({"deck": ["AS"] * 52}, "exactly 1 of each"),
        ({"deck": ["1S"] * 52}, "not a card"),
        ({"deck": ["AS"] * 5000}, "at most 16 decks"),
    ],
)
def test_a_broken_header_gives_its_line_and_cause(keys, why):
    line, words = refusal("", header_with(**keys))
    assert line == 2
    assert why in words


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"player":0,"do":"pl', "not JSON"),
        ("{“player”:0}", "straight double quotes"),
        ("[]", "one object"),
        ('{"player":0,"do":"dance"}', "not a move"),
        ('{"player":"Ann","do":"pickup"}', "whole number"),
        ('{"player":7,"do":"pickup"}', "no player 7"),
        ('{"player":0,"do":"play"}', "list"),
        ('{"player":0,"do":"pickup"}', "First lay 3"),
        ('{"note":"caf\udce9"}', "UTF-8"),
        ('{"note":NaN}', "impossible number"),
        ('{"note":1e999}', "impossible number"),
        ('{"note":' + "9" * 5000 + "}", "impossible number"),
        ('{"note":' + "[" * 40 + "]" * 40 + "}", "nests"),
        ("[" * 100_000, "nests"),
        ("x" * 300_000, "at most 200000 characters"),
        (HEADER, '"do"'),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_broken_line_gives_its_number_and_cause(text, why):
    line, words = refusal(HEADER, "", '{"note":"kept"}', text, "worse")
    assert line == 4
    assert why in words


def test_no_header_no_file_and_a_move_after_the_end_are_refused(tmp_path):
    assert "empty" in refusal(" ", "")[1]
    assert "header" in refusal(*LINES)[1]
    assert refusal(HEADER, *LINES, '{"do":"stop"}') == (len(LINES) + 2, "The game is over.")
    for path in (tmp_path / "missing", tmp_path, "nul\0"):
        with pytest.raises(BadRecord, match="Cannot open"):
            read_record(path)


@pytest.mark.parametrize(
    ("limit", "line"), [("MAX_MOVES", 13), ("MAX_LINES", 11), ("MAX_BYTES", 1)]
)
def test_a_record_past_a_limit_is_refused_there(monkeypatch, limit, line):
    monkeypatch.setattr(records, limit, 10)
    found, words = refusal(HEADER, '{"note":0}', *LINES)
    assert found == line
    assert "at most" in words


def test_notes_are_bounded_together(monkeypatch):
    monkeypatch.setattr(records, "MAX_NOTE_VALUES", 10)
    assert refusal(HEADER, *['{"note":[1,2,3]}'] * 5)[0] == 4


def test_any_name_survives_writing(tmp_path):
    record = parse_record(header_with(players=["林\u2028\n\x85", "\ud800"]).encode())
    write_record(record, tmp_path / "game")
    assert read_record(tmp_path / "game") == record


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError("No space left on device")

    (path := tmp_path / "game").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_record(CLEAN, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_file_that_is_briefly_in_use_is_replaced_where_the_system_minds(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def in_use(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(files, "_WAITS_S", (0, 0))
    monkeypatch.setattr(Path, "replace", in_use)
    write_record(CLEAN, tmp_path / "game")
    assert read_record(tmp_path / "game") == CLEAN


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege")
def test_writing_through_a_link_keeps_it(tmp_path):
    (link := tmp_path / "link").symlink_to(tmp_path / "game")
    write_record(CLEAN, link)
    assert link.is_symlink()
    assert read_record(tmp_path / "game") == CLEAN


def reads_or_is_refused(data):
    try:
        record = parse_record(data)
    except BadRecord as bad:
        refused = bad
    else:
        assert parse_record(record.text().encode()) == record
        return
    assert refused.line >= 1
    assert str(refused).isprintable()


WORDS = st.sampled_from(["", "AS", "play", "stop", "burn", "decks", "\x1b[2J", "\ud800", "林"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 60) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)
KEYS = ["format", "game", "players", "rules", "deck", "player", "do", "cards", "index", "note"]


@settings(max_examples=150)
@given(st.integers(0, len(LINES)) | st.just(0), st.sampled_from(KEYS), JSON)
def test_any_value_under_any_key_reads_or_is_refused(at, key, value):
    lines = TEXT.splitlines()
    lines[at] = json.dumps(json.loads(lines[at]) | {key: value})
    reads_or_is_refused("\n".join(lines).encode())


@settings(max_examples=150)
@given(
    st.sampled_from(["notepad", "powershell"]),
    st.integers(0, 4000),
    st.integers(0, 40),
    st.binary(max_size=6),
)
def test_any_damage_reads_or_is_refused(how, at, lost, noise):
    reads_or_is_refused(AS_SAVED[how][:at] + noise + AS_SAVED[how][at + lost :])

from dataclasses import replace

import pytest

from p2pcards import new_record
from p2pcards.games.race_notes import is_too_close, jumps_in, race_notes, races_in
from p2pcards.games.records import parse_record
from p2pcards_protocol.log import Doubt, Tap, Verdict

TAPS = (Tap(1, 212.5), Tap(0, 219.0))


def races(*notes):
    record = replace(new_record("egyptian", ["Ann", "Bo"], seed=0), lines=notes)
    return list(races_in(parse_record(record.text().encode())))


def test_a_race_is_read_as_it_was_written():
    (note,) = race_notes(4, Verdict(TAPS, 0, (Doubt(1, "early"),)))
    assert note == {
        "note": "race",
        "seq": 4,
        "taps": [{"player": 1, "ms": 212.5}, {"player": 0, "ms": 219.0}],
        "first_to_arrive": 0,
        "doubts": [{"player": 1, "why": "early"}],
    }
    assert races(note) == [(4, TAPS)]


@pytest.mark.parametrize(
    "change",
    [
        {"note": "other"},
        {"note": ["race"]},
        {"seq": []},
        {"taps": []},
        {"taps": "x"},
        {"taps": [{"player": 2, "ms": 1}]},
        {"taps": [{"player": 0, "ms": -1}]},
        {"taps": [{"player": 0, "ms": 1e300}]},
    ],
)
def test_a_senseless_note_is_passed_over(change):
    (note,) = race_notes(4, Verdict(TAPS))
    assert races(note | change, note) == [(4, TAPS)]


def test_a_jump_is_read_as_it_was_written_and_is_no_race_of_taps():
    (note,) = race_notes(4, Verdict(jump_ms=412.5))
    assert note == {"note": "jump", "seq": 4, "ms": 412.5}
    notes = (note, note | {"seq": 5, "ms": -1}, note | {"seq": "6"})
    assert jumps_in(replace(new_record("burn", ["Ann", "Bo"], seed=0), lines=notes)) == {4: 412.5}
    assert races(note) == []


def test_too_close_is_under_a_millisecond_between_the_first_two():
    assert is_too_close([Tap(0, 200.0), Tap(1, 200.9)])
    assert not is_too_close([Tap(0, 200.0), Tap(1, 201.0), Tap(2, 201.1)])
    assert not is_too_close([Tap(0, 200.0)])

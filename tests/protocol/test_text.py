import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from p2pcards_protocol.limits import MAX_NAME_CHARS
from p2pcards_protocol.text import (
    SPELLING_INVISIBLES,
    clean_name,
    clean_table,
    name_v1,
    plain_code,
    table_id,
)

TRICKY = "a ก้ั่क्🏴👩\u0301\u0302\u200c\u200d\u200b\u202e\ufe0f\U000e0067\U000e007f"
anything = st.text(st.characters(), max_size=300) | st.text(TRICKY, max_size=40)
SPELT = {
    "astronaut": "👩\u200d🚀",
    "rainbow flag": "🏳\ufe0f\u200d🌈",
    "Scottish flag": "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "Persian": "علی\u200cرضا",
    "Sinhala": "ශ්\u200dරී",
    "Malayalam": "മോഹന്\u200d",
    "Hindi": "ज़ोंग",
    "Thai": "กิ่ํง",
    "Tibetan": "བསྒྲུབས",
    "Burmese": "ကျော်",
}


@given(anything)
@example("\x1b]0;title\x07\x9b2J\u202e\u2028\udc80")
@example("a" + "\u0301" * 100)
@example("牌" * 200)
def test_a_clean_name_is_one_short_line_that_steers_nothing(text):
    name = clean_name(text)
    assert 0 < len(name) <= MAX_NAME_CHARS
    assert name == name.strip() == clean_name(name)
    visible = set(name) - SPELLING_INVISIBLES
    assert not {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"} & set(map(unicodedata.category, visible))
    assert "\u0301" * 3 not in name


@pytest.mark.parametrize("name", SPELT.values(), ids=SPELT)
def test_a_name_stays_as_spelt_though_version_1_breaks_it(name):
    assert clean_name(f"\u202e{name}\x1b") == name != name_v1(name)
    assert clean_table(name) == name_v1(name)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("\u200d\u200c \U000e0067\ufe0f", "?"),
        ("B\u200do\U000e0067\u200b", "Bo"),
        ("林" + "\u200d" * 50, "林\u200d"),
        ("ก" + "้" * 50, "ก้้"),
        ("Z" + "".join(map(chr, range(0x300, 0x340))), "Z\u0300\u0301"),
        ("🏴" + "\U000e0067" * 50, "🏴" + "\U000e0067" * 7),
    ],
)
def test_invisibles_and_towers_of_marks_are_tamed(typed, clean):
    assert clean_name(typed) == clean


@given(anything)
def test_a_name_from_a_peer_of_version_1_is_left_as_it_is(text):
    assert clean_name(name_v1(text)) == name_v1(text)


@given(anything)
def test_a_table_is_the_same_one_after_its_name_has_been_on_the_wire(text):
    assert table_id(clean_table(text)) == table_id(text)
    assert len(clean_table(text).encode()) <= 160


def test_a_code_keeps_all_but_case_and_spacing():
    assert plain_code("Café  7") == plain_code("cafe\u0301７") != plain_code("cafe 7")
    assert plain_code("red-fox") != plain_code("red fox")

import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from p2pcards_protocol.limits import MAX_NAME_CHARS
from p2pcards_protocol.text import clean_name, clean_table, plain_code, table_id

anything = st.text(st.characters(), max_size=300)


@given(anything)
@example("\x1b]0;title\x07\x9b2J\u202e\u2028\udc80")
@example("a" + "\u0301" * 100)
@example("牌" * 200)
def test_a_clean_name_is_one_short_line_that_steers_nothing(text):
    name = clean_name(text)
    assert 0 < len(name) <= MAX_NAME_CHARS
    assert name == name.strip() == clean_name(name)
    assert not {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"} & set(map(unicodedata.category, name))
    assert "\u0301" * 3 not in name


@given(anything)
def test_a_table_is_the_same_one_after_its_name_has_been_on_the_wire(text):
    assert table_id(clean_table(text)) == table_id(text)
    assert len(clean_table(text).encode()) <= 160


def test_a_code_keeps_all_but_case_and_spacing():
    assert plain_code("Café  7") == plain_code("cafe\u0301７") != plain_code("cafe 7")
    assert plain_code("red-fox") != plain_code("red fox")

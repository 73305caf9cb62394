import pytest

from p2pcards.client.interaction.keys import command_in_ascii, in_ascii


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("\uff1f\uff19\u3000\uff51\uff31", "?9 qQ"), ("\u0669\u061f\u0e59", "9?9"), ("ж林²", "ж林²")],
)
def test_keys_from_other_layouts(typed, meant):
    assert in_ascii(typed) == meant


def test_a_typed_command_is_read_but_the_name_after_it_is_left_as_spelt():
    assert command_in_ascii("\uff58\u3000\uff21nn\uff1f") == "x \uff21nn\uff1f"
    assert command_in_ascii("\u3000") == " "

import pytest

from p2pcards.client.keys import in_ascii


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("\uff1f\uff19\u3000\uff51\uff31", "?9 qQ"), ("\u0669\u061f\u0e59", "9?9"), ("ж林²", "ж林²")],
)
def test_keys_from_other_layouts(typed, meant):
    assert in_ascii(typed) == meant

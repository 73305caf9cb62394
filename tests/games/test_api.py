import doctest
import subprocess
import sys

import pytest

import p2pcards

PROMISED = """BadRecord BadRules Game IllegalMove Memory Move Record Turn
new_game new_record read_record simulate strategy write_record"""


def test_the_exports_are_exactly_those_promised_and_each_is_documented():
    assert p2pcards.__all__ == dir(p2pcards) == PROMISED.split()
    for name in p2pcards.__all__:
        assert getattr(p2pcards, name).__name__ == name
        assert getattr(p2pcards, name).__doc__
    with pytest.raises(AttributeError):
        p2pcards.Burn  # noqa: B018


def test_the_package_loads_nothing_until_it_is_used_and_a_bot_needs_no_trio():
    code = """if True:
        import sys, p2pcards
        print([name for name in sys.modules if name.startswith("p2pcards")])
        from p2pcards import *
        print("trio" in sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["['p2pcards']", "False"]


def test_the_packages_example_runs():
    assert doctest.testmod(p2pcards) == (0, 5)


def test_a_seed_gives_the_same_deal_in_every_release():
    assert p2pcards.new_game("egyptian", seed=1).state()["stacks"][0][:4] == [
        "5H",
        "7S",
        "8D",
        "4S",
    ]

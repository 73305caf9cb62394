"""The table commands' checks of their options, and `verify`, through the real entry point."""

import json
import socket
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from p2pcards import new_record, read_record, write_record
from p2pcards.games.moves import STOP
from p2pcards_cli.main import main

PROVEN = Path(__file__).parents[1] / "samples" / "proven-1.jsonl"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("P2PCARDS_LANG", "en")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["p2pcards", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("command", ["bot", "play"])
@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        ("poker", 2, "The games are: burn, egyptian"),
        ("--rule blnd=4", 2, "Did you mean blind?"),
        ("--rule blind=9", 2, "from 3 to 6"),
        ("egyptian --rule blind=4", 2, "This game has: decks"),
        ("--players 9 --rule decks=1", 2, "9 players need 2 decks"),
        ("--bots 8 --rule decks=1", 2, "9 players need 2 decks"),
        ("--players 1", 2, "--players must be from 2 to 48"),
        ("--players 3 --bots 3", 2, "--bots must be from 0 to 2"),
        ("--bots 1 --level brutal", 2, "easy, medium, hard or expert"),
        ("--pace -1", 2, "--pace must be from 0"),
        ("--stand-in nan", 2, "--stand-in must be from 0"),
        ("--max-moves 200000", 2, "to 199999"),
        ("--record nowhere/last.jsonl", 1, "its folder is missing"),
        ("--record .", 1, "it is a folder"),
        ("--from missing.jsonl", 1, "missing.jsonl, line 1: Cannot open"),
        ("--from over.jsonl", 1, "is over"),
        ("egyptian --from saved.jsonl", 2, "is a game of burn"),
        ("--from saved.jsonl --players 3", 2, "Leave out any preset, --rule and --players"),
    ],
)
def test_a_bad_option_is_refused_with_advice(run, command, arguments, status, advice):
    record = new_record("burn", ["Ann", "Bo"], seed=1)
    write_record(record, "saved.jsonl")
    write_record(replace(record, lines=(STOP,)), "over.jsonl")
    code, out, errors = run(command, *arguments.split())
    assert (code, out) == (status, "")
    assert advice in errors


def test_a_misspelt_strategy_is_refused_before_anyone_is_seated(run):
    code, out, errors = run("bot", "--strategy", "simpel", "--json")
    assert (code, out) == (2, "")
    assert "Did you mean simple?" in errors


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, out, errors = run("bot", "--port", port, "--no-discovery", "--json")
    assert (code, out) == (2, "")
    assert str(port) in errors


def test_a_stored_proof_verifies(run):
    code, out, errors = run("verify", PROVEN)
    assert (code, errors) == (0, "")
    assert "The deal came from the seeds of" in out


def with_proof(record, **changes):
    *lines, proof = record.lines
    return replace(record, lines=(*lines, proof | {k: f(proof[k]) for k, f in changes.items()}))


FORGERIES = {
    "is not the one that the players' seeds give": lambda r: replace(
        r, deck=r.deck[::-1], lines=r.lines[-1:]
    ),
    "It is not your turn": lambda r: replace(r, lines=r.lines[1:]),
    "has no proof": lambda r: replace(r, lines=r.lines[:-1]),
    "more than one proof": lambda r: replace(r, lines=r.lines + r.lines[-1:]),
    "deal was known": lambda r: replace(r, lines=({"note": "known_deal"},)),
    "players are not those": lambda r: replace(r, players=r.players[::-1]),
    "is not the one signed for": lambda r: with_proof(r, seeds=lambda seeds: seeds[::-1]),
    "one seed for each": lambda r: with_proof(r, seeds=lambda seeds: seeds[1:]),
    "did not sign": lambda r: with_proof(r, terms=lambda terms: terms.replace("Ann", "Eve")),
    "cannot be read": lambda r: with_proof(r, terms=lambda terms: terms[:-1]),
    "is damaged": lambda r: with_proof(r, signatures=lambda _: 7),
}


@pytest.mark.parametrize("cause", FORGERIES)
def test_a_forged_record_fails_with_the_cause_and_the_next_is_still_checked(run, cause):
    write_record(FORGERIES[cause](read_record(PROVEN)), "forged.jsonl")
    code, out, errors = run("verify", "forged.jsonl", PROVEN, "--json")
    assert (code, [json.loads(line)["ok"] for line in out.splitlines()]) == (1, [False, True])
    assert cause in errors

"""The review as a player meets it, with the reviewer's answers worked out in this process."""

import json

import pytest
import trio
from typer.testing import CliRunner

from p2pcards import write_record
from p2pcards.base.words import Problem, Words
from p2pcards.client.game.presenter import GameBody
from p2pcards.client.interaction.scene import Input
from p2pcards.client.interaction.typed_lines import type_line
from p2pcards.client.naming import place_named
from p2pcards.client.review.asking import ask
from p2pcards.peer import reviewer as reviewing
from p2pcards.peer.commands import KeepRetry, StopReviewer
from p2pcards.review.burn import review as burn
from p2pcards.table.core import events
from p2pcards_cli.main import build_app
from tests.cli.tables import Player, record_of
from tests.client.buttons import Buttons
from tests.client.reviews import answer, game_events, random_record

RECORD = random_record(most=80)


@pytest.fixture(autouse=True)
def _short_trials(monkeypatch):
    monkeypatch.setattr(burn, "_ROUNDS", 1)


def test_one_key_on_a_result_gives_the_chart_and_the_worst_moves():
    player = Player()
    player.hear(*game_events(RECORD))
    player.now += 10
    player.look()
    player.now += 1
    assert "Working out the review" in player.press("i")
    answer(player)
    screen = player.look()
    for part in ("Your chance of winning", "50%│", "1. Move", "It was better to", "try it again"):
        assert part in screen
    assert player.look(ascii_only=True).isascii()
    assert "Review for" not in player.press("esc")
    assert player.calls.of(StopReviewer)


def try_again_to_the_end(record):
    player = Buttons(*game_events(record), way=Input.TOUCH)
    player.now += 10
    assert "review" in [action.id for action in player.scene.actions if action.is_button]
    player.press("review")
    answer(player)
    seq = player.scene.page.content.sections[1].retry_seq
    player.press("retry", str(seq))
    assert (player.scene.body.seq, player.scene.body.is_due) == (seq - 1, True)
    for _ in range(2000):
        if "finish" in player.offered():
            break
        if player.scene.body.is_due:
            player.press("move")
            answer(player)
        player.now += 1
    return player


def test_a_move_is_tried_again_against_the_expert_to_the_end_and_kept():
    player = try_again_to_the_end(RECORD)
    [kept] = [call for call in player.calls if isinstance(call, KeepRetry)]
    place = kept.record.replay().places[kept.you]
    assert str(player.scene.guide) == f"This time you came {place_named(place)}."
    assert player.hear(events.RetryNotKept(Words("No room."))).notes[0].words == Words("No room.")
    player.press("finish")
    assert player.scene.page.name == "review"


def league(*arguments):
    printed = CliRunner().invoke(build_app(), ["league", "--json", *arguments]).stdout
    return {
        row["name"]: (row["games"], row["wins"]) for row in map(json.loads, printed.splitlines())
    }


def test_a_game_tried_again_counts_once_and_only_in_the_league_of_all_games():
    whole = random_record(players=3, most=5000)
    game, count = whole.start(), 0
    while 1 not in game.places:
        game.apply(whole.moves[count])
        count += 1
    you, heard = game.places.index(1), []
    reviewer = reviewing.Reviewer(heard.append)
    reviewer.submit(KeepRetry("one", whole.first_moves(count - 1), you))  # a jump overtook it
    reviewer.submit(KeepRetry("one", whole.first_moves(count), you))
    assert league("--all") == {f"P{you}": (1, 1), "Expert 1": (1, 0), "Expert 2": (1, 0)}
    assert (league(), heard) == ({}, [])
    assert CliRunner().invoke(build_app(), ["stats", "--json"]).stdout == ""
    assert "No finished games" in str(run().exception)


def test_a_game_tried_again_that_cannot_be_kept_says_why(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("P2PCARDS_HOME", str(tmp_path / "file"))
    heard = []
    reviewing.Reviewer(heard.append).submit(KeepRetry("one", RECORD, 0))
    assert "Cannot write in the data folder" in str(heard[0].why)


def test_in_plain_mode_it_is_told_and_a_number_tries_a_move_again():
    player = Buttons(*game_events(RECORD), way=Input.LINES)
    type_line(player.client, "review", player.now)
    told = answer(player)
    assert told.count("It began at") == 1
    assert "1. Move" in told
    assert "Last time you chose" in " ".join(map(str, type_line(player.client, "1", player.now)))
    assert isinstance(player.scene.body, GameBody)
    type_line(player.client, "", player.now)
    assert answer(player)
    for _ in range(2):
        type_line(player.client, "q", player.now)
    assert not player.client.has_anything_open


def test_a_reviewer_that_fails_is_no_dead_end():
    player = Buttons(*game_events(record_of("egyptian")))
    player.now += 10
    player.press("review")
    [section] = player.hear(events.ReviewerFailed()).page.content.sections
    assert "Close it, and open it again" in str(section.heading)


async def test_the_reviewers_process_answers_and_its_end_is_told(monkeypatch):
    sender, heard = trio.open_memory_channel(100)
    reviewer, asked = (
        reviewing.Reviewer(sender.send_nowait),
        ask("review", record_of("egyptian"), 1),
    )
    async with trio.open_nursery() as nursery:
        await nursery.start(reviewer.run)
        reviewer.submit(asked)
        answered = await heard.receive()
        assert (answered.number, answered.found["player"]) == (asked.request.number, 1)
        reviewer.submit(StopReviewer())
        for command in ([reviewing.sys.executable, "-c", ""], ["no such program"]):
            monkeypatch.setattr(reviewing, "_COMMAND", command)
            reviewer.submit(asked)
            assert await heard.receive() == events.ReviewerFailed()
        nursery.cancel_scope.cancel()


def run(*arguments):
    return CliRunner().invoke(build_app(), ["review", *map(str, arguments)])


def test_the_command_takes_the_seat_that_was_yours(tmp_path):
    write_record(RECORD.with_moves([{"note": "kept", "you": 1}]), path := tmp_path / "game.jsonl")
    found = json.loads(run(path, "--json").stdout)
    assert found["player"] == 1
    assert list(found["moves"][0]) == ["seq", "chance", "move", "best", "loss", "verdict"]
    losses = [move["loss"] for move in found["moves"]]
    assert found["error"] == pytest.approx(sum(losses) / len(losses), abs=1e-6)
    printed = run(path, "--player", 0, "--ascii").stdout
    assert printed.isascii()
    assert printed.startswith("Review for P0")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [([], "No finished games"), (["gone"], "gone, line 1"), (["g", "--player", 2], "1 (P1)")],
)
def test_the_command_says_what_is_wrong(arguments, why, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_record(RECORD, tmp_path / "g")
    error = run(*arguments).exception
    assert isinstance(error, Problem)
    assert why in str(error)

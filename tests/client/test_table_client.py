"""The client as any frontend works it: by actions and descriptions, with no keys and no screen."""

import pytest
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.evening.lobby import describe_lobby
from p2pcards.client.interaction.actions import YES, find_action
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.peer.commands import SwitchTable
from p2pcards.table.core import commands, events
from p2pcards.table.lobby.seating import plan_for
from p2pcards_protocol.lobby import Options
from tests.cli.tables import Calls, Player, burn_with, deal, end_of, lobby_of, start_of, turn_of


class Buttons:
    """A frontend that has a button for each action."""

    def __init__(self, *heard, **details):
        self.calls, self.now = Calls(), 100.0
        self.client = TableClient(self.calls, Language(), **details)
        self.hear(*heard)

    def hear(self, *heard):
        for event in heard:
            self.client.hear(event, self.now)
            if isinstance(event, events.TurnShown):
                self.client.drawn(event, self.now)

    def offered(self):
        return {action.id for action in self.client.actions(self.now) if not action.refusal}

    def press(self, action_id, target="", answer=None):
        action = find_action(self.client.actions(self.now), action_id, target=target)
        return self.client.do(action, self.now, answer)


def playing(game):
    return Buttons(start_of(game), turn_of(game))


def test_each_moment_offers_its_own_actions():
    always, lobby = (
        {"leave", "bell", "language"},
        {"ready", "add_bot", "go_to", "open_table", "watch", "rename"},
    )
    assert Buttons().offered() == always
    assert Buttons(lobby_of(you="Bo")).offered() == always | lobby
    assert Buttons(lobby_of()).offered() - always - lobby == {
        "previous_value",
        "next_value",
        "remove",
        "hand_on",
    }
    buttons = playing(deal("egyptian"))
    assert buttons.offered() == always | {"pause", "move", "tap", "type_move"}
    buttons.hear(events.Paused(Words("Waiting for Bo."), stuck=True))
    assert buttons.offered() == always | {"resume", "give_up"}


@pytest.mark.parametrize(
    "buttons",
    [
        lambda: Buttons(lobby_of(options=Options(bots=("easy", "easy")))),
        lambda: playing(deal("burn")),
        lambda: playing(burn_with("9S 9S 9H KS", decks=2, pile="9C", voluntary_pickup=True)),
    ],
)
def test_an_id_and_a_target_name_one_action(buttons):
    names = [(action.id, action.target) for action in buttons().client.actions(100.0)]
    assert len(names) == len(set(names))


def test_a_question_holds_its_action_until_it_is_answered():
    buttons = Buttons(lobby_of())
    for action_id, answer in (
        ("leave", "no"),
        ("go_to", "den"),
        ("leave", YES),
    ):
        before = len(buttons.calls)
        buttons.press(action_id)
        assert (buttons.client.asking.id, len(buttons.calls)) == (action_id, before)
        buttons.client.answer(answer, buttons.now)
    assert buttons.calls == [SwitchTable("den", None), commands.LeaveTable()]
    assert buttons.offered() == set()


def test_a_game_that_has_gone_on_is_not_given_up_by_a_late_yes():
    buttons = playing(deal("burn"))
    buttons.hear(events.Paused(Words("Waiting for Bo."), stuck=True))
    buttons.press("give_up")
    buttons.hear(events.Resumed(Words("Bo is back.")))
    buttons.client.answer(YES, buttons.now)
    assert not buttons.calls.of(commands.GiveUpGame)


def test_a_yes_or_no_question_closes_when_its_moment_has_passed():
    buttons = Buttons(lobby_of())
    buttons.press("remove", "Bo")
    buttons.hear(lobby_of(("Ann", "Bo", "Cy")))
    assert buttons.client.asking
    buttons.hear(start_of(deal("burn")))
    assert not buttons.client.asking


def test_a_prompt_for_text_stays_open_and_says_if_its_answer_came_too_late():
    buttons = Buttons(lobby_of())
    buttons.press("rename")
    buttons.hear(start_of(deal("burn")))
    assert "too late" in str(buttons.client.answer("Zed", buttons.now))
    assert not buttons.calls


def test_a_refused_action_says_why_and_does_nothing():
    buttons = Buttons(lobby_of(you="Bo"))
    hint = buttons.press("next_value", "game")
    assert "Only Ann" in str(hint)
    assert [note.words for note in buttons.client.notes(buttons.now)] == [hint]
    assert not buttons.calls


def test_a_rematch_is_offered_only_once_the_result_has_been_seen():
    buttons = playing(game := deal("burn"))
    buttons.hear(end_of(game), lobby_of())
    assert "ready" not in buttons.offered()
    buttons.now = buttons.client.next_change(buttons.now)
    assert "ready" in buttons.offered()


def rotated(games):
    """Ann, an easy bot and a hard one, seated as the table seats them after so many games."""
    shown = lobby_of(names=["Ann"], options=Options(bots=("easy", "hard")))
    lobby = replace(shown.lobby, games=games)
    return replace(shown, lobby=lobby, seats=plan_for(lobby).seats)


@pytest.mark.parametrize("games", [0, 1, 2])
def test_the_bot_that_is_pointed_at_is_the_one_changed_however_the_seats_have_rotated(games):
    buttons = Buttons(shown := rotated(games))
    rows = {row.name: row for row in describe_lobby(buttons.client.evening, shown).players}
    buttons.press("next_value", rows["Bot 1"].level.key)
    buttons.now += 5  # the host never showed that change
    buttons.press("previous_value", rows["Bot 2"].level.key)
    assert buttons.calls.of(commands.SetLevel) == [("Bot 1", "medium"), ("Bot 2", "medium")]


def test_the_last_bot_is_the_one_last_added_however_the_seats_have_rotated():
    player = Player()
    player.hear(rotated(2))
    player.press("x")
    assert player.calls == [commands.Remove("Bot 2")]

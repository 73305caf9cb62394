"""What only the opener can settle: a late comer's wish, and whether the evening is to end."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.evening.announcements import member_with
from p2pcards.client.evening.lobby_actions import opener_only
from p2pcards.client.interaction.scene import Action, Dialog, Note, Question
from p2pcards.client.naming import listed
from p2pcards.client.set_up.options import LEVELS, option_rows, settings_worded
from p2pcards.client.set_up.summary import rules_in_brief
from p2pcards.table.core import commands
from p2pcards.table.core.events import LobbyShown
from p2pcards.table.core.options import filled, is_whole
from p2pcards.table.lobby.requests import with_wish
from p2pcards.table.lobby.scores import leader_at_goal
from p2pcards.table.lobby.seating import plan_for
from p2pcards_protocol.lobby import OptionKey, Wish


def open_wishes(shown: LobbyShown) -> tuple[Wish, ...]:
    """List the wishes that this player is to answer."""
    return shown.lobby.wishes if shown.you == shown.opener else ()


def wish_dialog(shown: LobbyShown) -> Dialog | None:
    """Ask the opener about the first wish. A stray key answers nothing, since it came unasked."""
    if not (wishes := open_wishes(shown)):
        return None
    key, member = wishes[0].key, member_with(shown, wishes[0].key)
    question = Words(
        "{who} came asking for {changes}. Change the table?",
        who=Words("You") if key == shown.you else member.name if member else "?",
        changes=listed([*_changes_wished(shown, wishes[0])] or [Words("other options")]),
    )
    keep, change = commands.AnswerWish(key, granted=False), commands.AnswerWish(key, granted=True)
    actions = [
        Action("no", Words("keep it as it is"), keep, ("n", "esc"), key.hex(), is_button=True),
        Action("yes", Words("change it"), change, ("y",), key.hex(), is_button=True),
    ]
    return Dialog("confirm", [question], actions, Words("y changes it. n keeps it as it is."))


def _changes_wished(shown: LobbyShown, wish: Wish) -> Iterator[Words]:
    lobby = with_wish(shown.lobby, wish.options)
    plan, old, new = plan_for(lobby), filled(shown.lobby.options), filled(lobby.options)
    standing = shown.rules if plan.game == shown.game else {}
    rules = {key: value for key, value in wish.options.rules.items() if value != standing.get(key)}
    if rules and is_whole(wish.options):
        yield rules_in_brief(plan.game, wish.options.rules)
    else:
        if plan.game != shown.game:
            yield rulebook_of(plan.game).title
        yield from settings_worded(plan.game, rules)
    for row in option_rows(replace(shown, lobby=lobby, game=plan.game, rules=plan.rules)):
        if row.key in get_args(OptionKey) and getattr(old, row.key) != getattr(new, row.key):
            yield Words("{name}: {value}", name=row.label.name, value=row.value)
    if new.bots != old.bots:
        levels = listed(LEVELS[level] for level in new.bots) if new.bots else Words("none")
        yield Words("{name}: {value}", name=Words("Bots"), value=levels)
    if new.players != old.players:
        yield Words("a deal as soon as {count} are seated", count=new.players)
    if new.max_moves != old.max_moves:
        yield Words("at most {count} moves a game", count=new.max_moves)


def ending_the_evening(shown: LobbyShown) -> Iterator[Action]:
    """Offer to end an evening that has had a game. A leader at the goal then wins it."""
    if not shown.lobby.played:
        return
    if leader := leader_at_goal(shown.lobby):
        label = Words("end the evening")
        text = Words("End the evening now? {name} wins it.", name=leader.name)
    else:
        label = Words("start a new evening")
        text = Words("Start a new evening? All points go back to 0, and nobody wins this one.")
    question = Question(text, (Words("ends it"), Words("plays on")), is_for_people=True)
    ending, refusal = commands.EndEvening(), opener_only(shown)
    yield Action("end_evening", label, ending, ("e",), question=question, refusal=refusal)


def goal_notes(shown: LobbyShown) -> Iterator[Note]:
    """Warn of a goal that has been lowered to the leader's points, or below them."""
    if leader := leader_at_goal(shown.lobby):
        words = Words("{name} has enough points to win, so the next game can end the evening.")
        yield Note("news", words.filled(name=leader.name), "end_evening")

"""Going elsewhere: the other tables, a new one, the way back, and ways on when turned away."""

from collections.abc import Iterator
from functools import partial

from p2pcards.base import advice
from p2pcards.base.words import Text, Words, cause_and_step
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.evening.evening import Evening
from p2pcards.client.interaction.actions import Action, ActionQuestion
from p2pcards.client.naming import listed
from p2pcards.games.catalog import GAMES
from p2pcards.peer.commands import GoBack, Submit, SwitchTable, TryAgain
from p2pcards.table.core.events import OtherTable, TurnedAway
from p2pcards_protocol.limits import MAX_TABLE_NAME_CHARS
from p2pcards_protocol.text import clean, plain_code

_WANTS_A_CODE = (advice.GIVE_CODE, advice.GIVE_RIGHT_CODE)
_STEPS_ON_OFFER = (*_WANTS_A_CODE, advice.DROP_CODE, advice.NAME_NO_GAME, advice.OPEN_ANOTHER)


def describe_table(table: OtherTable) -> Words:
    facts: list[Text | None] = [
        rulebook_of(table.game).title if table.game in GAMES else table.game,
        Words("1 player") if table.players == 1 else Words("{count} players", count=table.players),
        Words("locked") if table.is_locked else None,
        Words("playing") if table.is_playing else None,
    ]
    return Words("{name} ({marks})", name=table.name, marks=listed(filter(None, facts)))


def table_named(name: str, is_locked: bool) -> Text:
    return Words("{name} ({marks})", name=name, marks=Words("locked")) if is_locked else name


def why_turned_away(refusal: TurnedAway) -> Words:
    """Without its advice, if an action does the same."""
    cause, step = cause_and_step(refusal.why)
    return cause if step in _STEPS_ON_OFFER else refusal.why


def table_actions(evening: Evening, submit: Submit) -> Iterator[Action]:
    """For one who was turned away, the likeliest way on comes first."""
    if evening.turned_away:
        yield _try_again(evening.turned_away, submit)
    here = evening.turned_away or evening.listening
    if previous := here.previous_table if here else None:
        label = Words("go back to {table}", table=previous)
        yield Action("go_back", label, lambda _: submit(GoBack()))
    tables = {table.name: table for table in evening.other_tables}
    for table in tables.values():
        yield _go_to(table, previous, submit)

    def go_to(typed: str) -> Action | None:
        name = clean(typed, MAX_TABLE_NAME_CHARS)
        table = tables.get(name) or OtherTable(name, "", 0)
        return _go_to(table, previous, submit) if name else None

    which = ActionQuestion(Words("Which table?"))
    yield Action("go_to", Words("go to another table"), go_to, question=which)
    naming = ActionQuestion(Words("What is the new table to be called?"))
    label = Words("open a new table, locked or not")
    yield Action("open_table", label, partial(_ask_for_lock, submit), question=naming)


def _try_again(refusal: TurnedAway, submit: Submit) -> Action:
    _, step = cause_and_step(refusal.why)
    table = refusal.table
    if step in _WANTS_A_CODE:
        unlock = partial(_unlock, submit, table)
        return Action("try_again", Words("give the code"), unlock, question=_code_question(table))
    if step == advice.DROP_CODE:
        label = Words("join it with no code")
        return Action("try_again", label, lambda _: submit(SwitchTable(table, None)))
    label = Words("join, and play that") if step == advice.NAME_NO_GAME else Words("try again")
    return Action("try_again", label, lambda _: submit(TryAgain()))


def _go_to(table: OtherTable, previous: str | None, submit: Submit) -> Action:
    name, label = table.name, Words("go to {table}", table=describe_table(table))
    if name == previous:  # its code is known already
        return Action("go_to", label, lambda _: submit(GoBack()), name)
    if table.is_locked:
        return Action("go_to", label, partial(_unlock, submit, name), name, _code_question(name))
    return Action("go_to", label, lambda _: submit(SwitchTable(name, None)), name)


def _code_question(table: str) -> ActionQuestion:
    return ActionQuestion(Words("What is the code for {table}? Its players know.", table=table))


def _unlock(submit: Submit, table: str, code: str) -> None:
    if plain_code(code):
        submit(SwitchTable(table, code))


def _ask_for_lock(submit: Submit, typed: str) -> Action | None:
    name = clean(typed, MAX_TABLE_NAME_CHARS)

    def open_table(code: str) -> None:
        submit(SwitchTable(name, code if plain_code(code) else None))

    lock = Words("Give {table} a code to lock it, or none to let anyone in.", table=name)
    action = Action("lock_table", Words("open it"), open_table, name, ActionQuestion(lock))
    return action if name else None

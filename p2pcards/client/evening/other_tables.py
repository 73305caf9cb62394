"""Going elsewhere: the other tables, a new one, the way back, and ways on when turned away."""

from collections.abc import Iterator
from functools import partial

from p2pcards.base import advice
from p2pcards.base.words import Text, Words, cause_and_step
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.evening.evening import Evening
from p2pcards.client.interaction.scene import Action, Outcome, Question
from p2pcards.client.naming import listed
from p2pcards.games.catalog import GAMES
from p2pcards.peer.commands import GoBack, SwitchTable, TryAgain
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
    """Give the reason, without its advice if an action does the same."""
    cause, step = cause_and_step(refusal.why)
    return cause if step in _STEPS_ON_OFFER else refusal.why


def table_actions(evening: Evening) -> Iterator[Action]:
    """List the ways elsewhere. For one who was turned away, the likeliest comes first."""
    if evening.turned_away:
        yield _try_again(evening.turned_away)
    here = evening.turned_away or evening.listening
    if previous := here.previous_table if here else None:
        yield Action("go_back", Words("go back to {table}", table=previous), GoBack(), ("0",))
    tables = {table.name: table for table in evening.other_tables}
    for number, table in enumerate(tables.values(), 1):
        yield _go_to(table, previous, keys=(str(number),) if number <= 9 else ())

    def go_to_named(typed: str) -> Outcome:
        name = clean(typed, MAX_TABLE_NAME_CHARS)
        return _go_to(tables.get(name) or OtherTable(name, "", 0), previous) if name else None

    label, which = Words("go to another table"), Question(Words("Which table?"))
    yield Action("go_to_named", label, go_to_named, question=which)
    label = Words("open a new table, locked or not")
    naming = Question(Words("What is the new table to be called?"))
    yield Action("open_table", label, _ask_for_lock, ("t",), question=naming)


def _try_again(refusal: TurnedAway) -> Action:
    _, step = cause_and_step(refusal.why)
    table, keys = refusal.table, ("enter",)
    if step in _WANTS_A_CODE:
        label, unlock = Words("give the code"), partial(_unlock, table)
        return Action("try_again", label, unlock, keys, question=_code_question(table))
    if step == advice.DROP_CODE:
        return Action("try_again", Words("join it with no code"), SwitchTable(table, None), keys)
    label = Words("join, and play that") if step == advice.NAME_NO_GAME else Words("try again")
    return Action("try_again", label, TryAgain(), keys)


def _go_to(table: OtherTable, previous: str | None, keys: tuple[str, ...] = ()) -> Action:
    name, label = table.name, Words("go to {table}", table=describe_table(table))
    if name == previous:  # its code is known already
        return Action("go_to", label, GoBack(), keys, name)
    if table.is_locked:
        return Action("go_to", label, partial(_unlock, name), keys, name, _code_question(name))
    return Action("go_to", label, SwitchTable(name, None), keys, name)


def _code_question(table: str) -> Question:
    return Question(Words("What is the code for {table}? Its players know.", table=table))


def _unlock(table: str, code: str) -> Outcome:
    return SwitchTable(table, code) if plain_code(code) else None


def _ask_for_lock(typed: str) -> Outcome:
    name = clean(typed, MAX_TABLE_NAME_CHARS)

    def open_table(code: str) -> Outcome:
        return SwitchTable(name, code if plain_code(code) else None)

    lock = Words("Give {table} a code to lock it, or none to let anyone in.", table=name)
    question = Question(lock, is_follow_up=True)
    return Action("lock_table", Words("open it"), open_table, question=question) if name else None

"""What has changed between two showings of a lobby, for everyone to hear."""

from collections.abc import Iterator, Set

from p2pcards.base.words import Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.naming import listed
from p2pcards.client.set_up.options import LEVELS, option_rows
from p2pcards.client.set_up.summary import changed_rules, rules_name
from p2pcards.table.core.events import LobbyShown
from p2pcards.table.core.options import what_is_played
from p2pcards_protocol.lobby import Member

_MOST_CHANGES_TOLD = 3
"""More than so many at once are a new set-up, which is told by its name."""


def lobby_changes(before: LobbyShown, now: LobbyShown, expected: Set[bytes]) -> Iterator[Words]:
    """Announce what has changed, with the weightiest last, where a screen keeps it longest.

    Those `expected` are only on their way back from a game, so their coming is no news.
    """
    if before.lobby.games == now.lobby.games:  # a game has told its own comings and goings
        yield from _comings_and_goings(before, now, expected)
        yield from _option_changes(before, now)
    if before.lobby.played and not (now.lobby.played or now.winner):
        yield Words("A new evening begins, with no points.")
    opener = member_with(now, now.opener)
    if now.opener != before.opener and opener and opener.role == "person":
        yield who_runs_the_table(now, opener)
    was, me = member_with(before, now.you), member_with(now, now.you)
    is_changed = what_is_played(before.lobby.options) != what_is_played(now.lobby.options)
    if is_changed and was and was.ready and me and not me.ready:
        yield Words("That changes what you will play, so say again that you are ready.")


def evening_so_far(shown: LobbyShown) -> Words:
    """Say that an evening is going on, and who leads it. It must have had a game."""
    played, scores = shown.lobby.played, shown.lobby.scores
    best = max((score.points for score in scores), default=0)
    return Words(
        "The evening goes on, with game {number}. In the lead on {points}: {names}.",
        number=played + 1,
        points=best,
        names=listed(score.name for score in scores if score.points == best),
    )


def member_with(shown: LobbyShown, key: bytes) -> Member | None:
    return next((member for member in shown.lobby.members if member.key == key), None)


def who_runs_the_table(shown: LobbyShown, opener: Member) -> Words:
    if opener.key == shown.you:
        return Words("You run the table.")
    return Words("{name} runs the table.", name=opener.name)


def _comings_and_goings(
    before: LobbyShown, now: LobbyShown, expected: Set[bytes]
) -> Iterator[Words]:
    for was in before.lobby.members:
        if was.key in now.lobby.removed:
            yield Words("{name} was removed from the table.", name=was.name)
        elif member_with(now, was.key) is None:
            yield Words("{who} left the table.", who=was.name)
    for removed in before.lobby.removed_names:
        if removed.key not in now.lobby.removed:
            yield Words("{name} may come back.", name=removed.name)
    for member in now.lobby.members:
        if known := member_with(before, member.key):
            yield from _member_changes(known, member)
        elif member.key not in expected:
            yield Words("{name} came to the table.", name=member.name)


def _member_changes(was: Member, member: Member) -> Iterator[Words]:
    name = member.name
    if was.name != name:
        yield Words("{old} is now called {name}.", old=was.name, name=name)
    if was.role != member.role and member.role == "watcher":
        yield Words("{name} will watch the next game.", name=name)
    elif was.role != member.role:
        yield Words("{name} will play the next game.", name=name)


def _option_changes(before: LobbyShown, now: LobbyShown) -> Iterator[Words]:
    old, new = before.lobby.options, now.lobby.options
    if (old, before.game) == (new, now.game):
        return
    if (old.bots or ()) != (new.bots or ()):
        levels = listed(LEVELS[level] for level in new.bots) if new.bots else Words("none")
        yield Words("Bots now: {levels}.", levels=levels)
    values = {row.key: row.value for row in option_rows(before)}
    changed = [row for row in option_rows(now) if values.get(row.key, row.value) != row.value]
    if before.game != now.game and not changed_rules(now.game, new.rules):
        yield Words("The game is now {game}.", game=rulebook_of(now.game).title)
    elif before.game != now.game or len(changed) > _MOST_CHANGES_TOLD:
        yield Words("The game is now {game}.", game=rules_name(now.game, new.rules))
    else:
        for row in changed:
            yield Words("Changed: {name}, to {value}.", name=row.label.name, value=row.value)
    if new.browsers and not old.browsers:
        yield Words("Phones may now join.")

"""Who is at a game: the news of it, what stands to be decided, and what a player may do."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.evening.countdowns import Countdowns
from p2pcards.client.game.so_far import GameSoFar, Line
from p2pcards.client.interaction.scene import Action, Note, Question
from p2pcards.client.naming import listed
from p2pcards.table.core import commands
from p2pcards.table.core.events import AttendanceChanged, SeatsChanged

_RESIGN = Question(
    Words("Give your seat to a bot, and watch? You can take it back."),
    (Words("resigns"), Words("plays on")),
    is_for_people=True,
)
_CALL_OFF = Question(
    Words("Ask to call this game off? If most players ask, it ends with no result."),
    (Words("asks"), Words("plays on")),
    is_for_people=True,
)
_GIVE_UP = Question(
    Words("Give this game up?"), (Words("gives it up"), Words("waits on")), is_for_people=True
)


def attendance_news(game: GameSoFar, now: AttendanceChanged) -> Iterator[Line]:
    before, who = game.attendance, game.words.subject
    for seat in sorted(now.left - before.left):
        yield Line("news", Words("{who} left the table.", who=who(seat)))
    for seat in sorted(now.resigned - before.resigned):
        yield Line("news", Words("{who} resigned.", who=who(seat)))
    if come := [name for name in now.waiting if name not in before.waiting]:
        yield Line("news", Words("Waiting to join the next game: {names}.", names=listed(come)))
    if now.calling_off - before.calling_off:
        yield Line("routine", _vote(game, now))
    awaited = {wait.seat for wait in before.waits}
    for wait in now.waits:
        if wait.seat not in awaited:
            yield Line("routine", _wait(game, wait.seat, round(wait.ends_in_s)))


def seat_news(game: GameSoFar, now: SeatsChanged) -> Iterator[Words]:
    words = game.words
    for player in sorted(now.stood_in - game.stood_in):
        yield Words("A bot is playing for {whom}.", whom=words.whom(player))
    for player in sorted(now.away - now.stood_in - game.away - game.attendance.left):
        yield Words("{who} dropped out of reach.", who=words.subject(player))
    for player in sorted((game.away | game.stood_in) - now.away - now.stood_in):
        yield Words("{who} came back.", who=words.subject(player))


def attendance_notes(game: GameSoFar, countdowns: Countdowns, now: float) -> Iterator[Note]:
    attendance, you = game.attendance, game.start.you
    if game.has_resigned:
        yield Note("news", Words("A bot is playing for you."), "take_seat_back")
    if attendance.calling_off:
        advice = "play_on" if you in attendance.calling_off else "call_off"
        yield Note("news", _vote(game, attendance), advice)
    for seat, countdown in countdowns.stand_ins.items():
        if (seconds := countdown.seconds(now)) and not game.paused:
            yield Note("news", _wait(game, seat, seconds), "end_wait")


def attendance_actions(game: GameSoFar, countdowns: Countdowns, now: float) -> Iterator[Action]:
    """List what a player may do about the game itself: pause it, leave it to a bot, or end it."""
    you, paused = game.start.you, game.paused
    if paused and paused.stuck:
        label = Words("give up")
        yield Action("give_up", label, commands.GiveUpGame(), ("g",), question=_GIVE_UP)
    refusal = Words("Only a player can pause or resume the game.") if you is None else None
    name, label = ("resume", Words("resume")) if paused else ("pause", Words("pause"))
    yield Action(name, label, commands.Pause(not paused), ("p",), refusal=refusal)
    if not (paused and paused.stuck):
        yield from _ending_waits(game, countdowns, now)
        if you in game.start.people:
            yield from _own_seat_actions(game, you)


def _ending_waits(game: GameSoFar, countdowns: Countdowns, now: float) -> Iterator[Action]:
    for number, (seat, patience) in enumerate(countdowns.patience.items()):
        seconds = patience.seconds(now)
        too_soon = Words("You can end the wait in {seconds} s.", seconds=seconds)
        yield Action(
            "end_wait",
            Words("stop waiting for {name}", name=game.words.names[seat]),
            commands.EndWait(seat),
            keys=() if number else ("e",),
            target=str(seat),
            refusal=too_soon if seconds else None,
        )


def _own_seat_actions(game: GameSoFar, you: int) -> Iterator[Action]:
    if game.has_resigned:
        yield Action("take_seat_back", Words("take your seat back"), commands.Resign(False), ("v",))
    elif not (game.turn and game.turn.view["places"][you]):
        label = Words("resign, and watch a bot play on")
        yield Action("resign", label, commands.Resign(True), ("v",), question=_RESIGN)
    if you in game.attendance.calling_off:
        yield Action("play_on", Words("play on"), commands.AskToCallOff(False), ("g",))
    else:
        label = Words("call the game off")
        yield Action("call_off", label, commands.AskToCallOff(True), ("g",), question=_CALL_OFF)


def _vote(game: GameSoFar, attendance: AttendanceChanged) -> Words:
    return Words(
        "{who} asked to call the game off: {count} of the {needed} needed.",
        who=listed(map(game.words.subject, sorted(attendance.calling_off))),
        count=len(attendance.calling_off),
        needed=attendance.needed,
    )


def _wait(game: GameSoFar, seat: int, seconds: int) -> Words:
    name = game.words.names[seat]
    return Words("A bot steps in for {name} in {seconds} s.", name=name, seconds=seconds)

"""The few facts that stay in sight: the time left, who you are, the table and its host."""

from collections.abc import Iterator

from p2pcards.base.words import Text, Words
from p2pcards.client.evening.countdowns import Countdowns
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.other_tables import table_named


def status_of(evening: Evening, countdowns: Countdowns, now: float) -> Iterator[Text]:
    game = evening.playing
    if time_left := turn_time_left(evening, countdowns, now):
        yield time_left
    if seconds := countdowns.game.seconds(now):
        yield Words("ends in {time}", time=f"{seconds // 60}:{seconds % 60:02}")
    if game and game.start.you is not None:
        yield game.words.names[game.start.you]
    elif game:
        yield Words("watching") if evening.is_watching else Words("you play the next game")
    if here := evening.listening:
        yield Words("table {table}", table=table_named(here.table, here.is_locked))
    if evening.host:
        yield Words("host {name}", name=evening.host)


def turn_time_left(evening: Evening, countdowns: Countdowns, now: float) -> Words | None:
    game, seconds = evening.playing, countdowns.turn.seconds(now)
    is_running = game and seconds and not game.paused
    return Words("{seconds} s left", seconds=seconds) if is_running else None

"""Makes the README's pictures: `python -m docs.pictures.make`. It needs the dev extra and POSIX.

Each player is a real `p2pcards play` in a pseudo-terminal, on loopback. They play on from a
prepared record by pressing keys, and the picture is the first one's screen.
"""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from docs.pictures.svg import svg_of
from p2pcards.games.cards import fresh_deck, parse_cards
from p2pcards.games.records import Record
from p2pcards.store.record_files import write_record
from tests.cli.tables import record_of, sound_move
from tests.cli.terminal import ENTER, P2PCARDS, PseudoTerminal

HERE = Path(__file__).parent
NAMES = ("Ann", "Bo", "Mei", "Omar")
WINDOW = (120, 40)


@contextmanager
def seated(record: Record) -> Iterator[list[PseudoTerminal]]:
    with TemporaryDirectory() as home, ExitStack() as stack:
        write_record(record, saved := Path(home) / "saved.jsonl")
        env = {"P2PCARDS_HOME": home, "P2PCARDS_INTERFACE": "127.0.0.1"}

        def sit(name: str, size: tuple[int, int], *options: object) -> PseudoTerminal:
            command = [*P2PCARDS, "play", "--no-discovery", "--port", 0, "--name", name, *options]
            return stack.enter_context(PseudoTerminal(command, size, env))

        first = sit(record.players[0], WINDOW, "--from", saved)
        address = first.wait_for(r"--connect (\S+)")[1]
        players = [
            first,
            *(sit(name, (80, 24), "--connect", address) for name in record.players[1:]),
        ]
        for player in players:
            player.wait_for("Your turn| is to ")
        yield players


def settle(players: list[PseudoTerminal]) -> None:
    while any([player.read(0.1) for player in players]):  # noqa: C419 - each must be read
        pass


def move(players: list[PseudoTerminal], seat: int) -> None:
    settle(players)
    before = players[0].text
    players[seat].wait_for("Your turn")
    players[seat].press(ENTER)
    players[0].wait_for(lambda: players[0].text != before)


def picture_of(players: list[PseudoTerminal]) -> str:
    settle(players)
    while "from a record" in players[0].text:
        settle(players)
    return svg_of(players[0].screen)


def burn() -> str:
    record = replace(record_of("burn", 4, seed=34, moves=13), players=NAMES)
    game = record.replay()
    with seated(record) as players:
        for _ in range(6):
            move(players, game.waiting_for()[0])
            game.apply(sound_move(game))
        return picture_of(players)


def egyptian() -> str:
    """A double, which all three tap; then an ace, and a sandwich among the cards that pay it."""
    top = parse_cards(["9S", "9H", "AS", "7H", "4C", "5D", "2S", "6D", "8D", "7C"])
    rest = [card for card in fresh_deck(1) if card not in top]
    random.Random(1).shuffle(rest)
    with seated(Record("egyptian", NAMES[:3], {}, (*top, *rest))) as players:
        move(players, 0)
        move(players, 1)
        for seat, wait_s in ((1, 0.21), (0, 0.03), (2, 0.06)):
            time.sleep(wait_s)
            players[seat].press(" ")
        players[0].wait_for("Mei \\d+ ms")
        for seat in (1, 2, 0, 0, 0):
            move(players, seat)
        return picture_of(players)


if __name__ == "__main__":
    for picture in (burn, egyptian):
        (HERE / f"{picture.__name__}.svg").write_text(picture(), encoding="utf-8")

"""Records: a header with the deal, then one move or note a line."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.cards import DECK_SIZE, card_texts, parse_cards
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Game, Json, Rules
from p2pcards.games.moves import Move
from p2pcards.games.settings import MAX_DECKS

FORMAT = 1
MAX_MOVES = 200_000
MAX_LINES = 1_000_000
MAX_LINE_CHARS = 200_000
MAX_BYTES = 64_000_000
MAX_NOTE_VALUES = 3_000_000
MAX_NESTING = 32

BLANKS = " \t\r\n\v\f\u00a0\u3000\u200b\ufeff\x1a"
"""What is trimmed from a line of JSON: spaces, byte-order marks and DOS's end-of-file mark."""
_LINE = re.compile(r"(?!\Z)([^\r\n]*)\r?\n?")


class BadRecord(Problem):
    """A record cannot be read. `line` counts from 1."""

    def __init__(self, words: Words, line: int = 1) -> None:
        super().__init__(words)
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.words}"


@dataclass(frozen=True, slots=True)
class Record:
    """A game's deal and moves. A dict among the lines is a note."""

    game: str
    players: tuple[str, ...]
    rules: Rules
    deck: tuple[int, ...]
    lines: tuple[Move | Json, ...] = ()

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(line for line in self.lines if isinstance(line, Move))

    def with_moves(self, moves: Iterable[Move | Json]) -> "Record":
        """Return this record with more moves at its end. A dict is a move, unless it is a note."""
        lines = (m if isinstance(m, Move) or "note" in m else Move.from_json(m) for m in moves)
        return replace(self, lines=(*self.lines, *lines))

    def first_moves(self, count: int) -> "Record":
        """Return the deal with only so many of its moves, and no notes."""
        return replace(self, lines=self.moves[:count])

    def start(self) -> Game:
        """Return the game as it was dealt."""
        return find_game(self.game)(len(self.players), self.rules, self.deck)

    def replay(self) -> Game:
        """Return the game after the last move."""
        game = self.start()
        for move in self.moves:
            game.apply(move)
        return game

    def text(self) -> str:
        """Write the record as its file holds it."""
        header = {
            "format": FORMAT,
            "game": self.game,
            "players": self.players,
            "rules": find_game(self.game).settle_rules(len(self.players), self.rules),
            "deck": card_texts(self.deck),
        }
        lines = (line.to_json() if isinstance(line, Move) else line for line in self.lines)
        encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        text = "".join(encode(line) + "\n" for line in (header, *lines))
        return text.encode(errors="backslashreplace").decode()  # half a character stays an escape


def parse_record(data: bytes) -> Record:
    """Read a record from a file's bytes, and check each move. Raises BadRecord."""
    if len(data) > MAX_BYTES:
        raise BadRecord(Words("A record takes at most {mb} MB.", mb=MAX_BYTES // 1_000_000))
    try:
        reader = _RecordReader(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        line = 1 + before.count("\n") + before.count("\r") - before.count("\r\n")
        why = Words("This line is not UTF-8 text. Save the file as UTF-8.")
        raise BadRecord(why, line) from None
    try:
        return reader.read()
    except Problem as problem:
        raise BadRecord(problem.words, reader.line) from None


class _RecordReader:
    def __init__(self, text: str) -> None:
        self.line = 1
        self._note_values = 0
        self._text = text

    def read(self) -> Record:
        texts = self._filled_lines()
        first = next(texts, None)
        if first is None:
            self.line = 1
            raise Problem(Words("The file is empty. A record starts with a header."))
        head = _parse_header(_parse_object(first))
        game = head.start()
        lines: list[Move | Json] = []
        known: dict[str, Move] = {}  # a game repeats a few hundred lines
        moves = 0
        for text in texts:
            line = known.get(text) or self._parse_line(text)
            if isinstance(line, Move):
                known[text] = line
                if (moves := moves + 1) > MAX_MOVES:
                    raise Problem(Words("A record holds at most {most} moves.", most=MAX_MOVES))
                game.apply(line)
            lines.append(line)
        return Record(head.game, head.players, game.rules, head.deck, tuple(lines))

    def _filled_lines(self) -> Iterator[str]:
        lines = (found[1] for found in _LINE.finditer(self._text))
        for self.line, text in enumerate(lines, 1):
            if self.line > MAX_LINES:
                raise Problem(Words("A record holds at most {most} lines.", most=MAX_LINES))
            if len(text) > MAX_LINE_CHARS:
                raise Problem(Words("A line holds at most {most} characters.", most=MAX_LINE_CHARS))
            if text := text.strip(BLANKS):
                yield text

    def _parse_line(self, text: str) -> Move | Json:
        data = _parse_object(text)
        if "note" not in data:
            return Move.from_json(data)
        self._note_values += sum(map(text.count, ",[{"))
        if self._note_values > MAX_NOTE_VALUES:
            raise Problem(Words("The notes hold more than {most} values.", most=MAX_NOTE_VALUES))
        if _nests_too_deep(data):
            raise Problem(Words("A note nests at most {most} deep.", most=MAX_NESTING))
        return data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


_decode = json.JSONDecoder(parse_float=_finite, parse_constant=_finite).decode


def _nests_too_deep(note: Json) -> bool:
    level: list[Any] = [note]
    for _ in range(MAX_NESTING):
        inside = (part.values() if isinstance(part, dict) else part for part in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
        if not level:
            return False
    return True


def _parse_object(text: str) -> Json:
    try:
        data = _decode(text)
    except json.JSONDecodeError as error:
        raise Problem(
            Words(
                "This line is not JSON from column {column}. "
                "Each line is one whole object, with straight double quotes.",
                column=error.colno,
            )
        ) from None
    except (ValueError, RecursionError):
        raise Problem(Words("This line has an impossible number, or nests too deep.")) from None
    if not isinstance(data, dict):
        raise Problem(Words("Each line of a record is one object in curly brackets."))
    return data


def _parse_header(header: Json) -> Record:
    if "format" not in header:
        raise Problem(Words('A record starts with a header that has "format", "game" and "deck".'))
    version = header["format"]
    if type(version) is int and version > FORMAT:
        raise Problem(
            Words(
                "This record has format {found}, which is newer than this program. "
                "Upgrade p2pcards.",
                found=quoted(version),
            )
        )
    if type(version) is not int or version != FORMAT:
        raise Problem(
            Words('"format" must be {known}, not {found}.', known=FORMAT, found=quoted(version))
        )
    game = find_game(header.get("game")).name
    players, rules, deck = header.get("players"), header.get("rules", {}), header.get("deck")
    if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
        raise Problem(Words('The header needs a list of names in "players".'))
    if not isinstance(rules, dict):
        raise Problem(Words('The header needs an object of settings in "rules".'))
    if not isinstance(deck, list) or len(deck) > MAX_DECKS * DECK_SIZE:
        raise Problem(
            Words('The header needs the cards of at most {most} decks in "deck".', most=MAX_DECKS)
        )
    return Record(game, tuple(players), rules, tuple(parse_cards(deck)))

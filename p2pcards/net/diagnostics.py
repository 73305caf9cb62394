"""Writes lines for a bug report's log, safely even when strangers cause them."""

import logging
import math

import trio

from p2pcards.base.keys import digest

_MINUTE_S = 60.0
_MAX_VALUE_CHARS = 200


def fingerprint(key: bytes) -> str:
    """Name a peer in a log, without showing any part of its key."""
    return digest("fingerprint", key)[:4].hex()


class ThrottledLog:
    """Writes so many lines a minute at most. The next minute's first says how many it left out."""

    def __init__(self, logger: logging.Logger, lines_per_minute: int) -> None:
        self._logger = logger
        self._lines_per_minute = lines_per_minute
        self._minute_ends = -math.inf
        self._lines = 0

    def info(self, template: str, *values: object) -> None:
        """Log a line. Each value is cut short and escaped, so none can start a line of its own."""
        if (now := trio.current_time()) >= self._minute_ends:
            if (left_out := self._lines - self._lines_per_minute) > 0:
                self._logger.info("%d lines were left out", left_out)
            self._minute_ends, self._lines = now + _MINUTE_S, 0
        self._lines += 1
        if self._lines <= self._lines_per_minute:
            self._logger.info(template, *map(_escaped, values), stacklevel=2)
        elif self._lines == self._lines_per_minute + 1:
            self._logger.info("too many lines: the rest of this minute's are left out")


def _escaped(value: object) -> str:
    return str(value)[:_MAX_VALUE_CHARS].encode("unicode_escape").decode()

"""Ranks in block letters, for cards that have room for them."""

from functools import cache

from p2pcards.client.naming import RANKS

_LIGHT = (
    "▄▀▀▀▄|▀▀▀▀▄|█  █ |█▀▀▀▀|▄▀▀▀ |▀▀▀▀█|▄▀▀▀▄|▄▀▀▀▄|█ ▄▀▄|  ▀█▀|▄▀▀▀▄|█  ▄▀|▄▀▀▀▄",
    "  ▄▀ | ▀▀▀▄|█▄▄█▄|▀▀▀▀▄|█▀▀▀▄|  ▄▀ |▄▀▀▀▄|▀▄▄▄█|█ █ █|   █ |█ ▄ █|█▀▀▄ |█▄▄▄█",
    "▄█▄▄▄|▄▄▄▄▀|   █ |▄▄▄▄▀|▀▄▄▄▀|  █  |▀▄▄▄▀| ▄▄▄▀|█ ▀▄▀|▀▄▄▀ |▀▄▄▀▄|█   █|█   █",
)
_HEAVY = (
    " ██████  | ██████  | ██   ██ | ███████ |  █████  | ███████ |  █████  |"
    "  █████  |██  ████ |      ██ |  █████  | ██   ██ |   ███   ",
    "      ██ |      ██ | ██   ██ | ██      | ██      |      ██ | ██   ██ |"
    " ██   ██ |██ ██  ██|      ██ | ██   ██ | ██  ██  |  ██ ██  ",
    "  █████  |   ████  | ███████ | ██████  | ██████  |     ██  |  █████  |"
    "  ██████ |██ ██  ██|      ██ | ██   ██ | █████   | ██   ██ ",
    " ██      |      ██ |      ██ |      ██ | ██   ██ |    ██   | ██   ██ |"
    "      ██ |██ ██  ██| ██   ██ | ██  ██  | ██  ██  | ███████ ",
    " ███████ | ██████  |      ██ | ██████  |  █████  |    ██   |  █████  |"
    "  █████  |██  ████ |  █████  |  ███ ██ | ██   ██ | ██   ██ ",
)
_HEAVY_WIDTH = 9


@cache
def block_letters(rank: str, width: int, height: int) -> tuple[str, ...]:
    """Draw a rank in the largest letters that fit, or in none."""
    at = RANKS.index(rank)
    if times := min(width // _HEAVY_WIDTH, height // len(_HEAVY)):
        rows = ("".join(cell * times for cell in row.split("|")[at]) for row in _HEAVY)
        return tuple(row for row in rows for _ in range(times))
    return tuple(row.split("|")[at] for row in _LIGHT) if height >= len(_LIGHT) else ()

"""Colours. None of them carries a meaning that words, marks or positions do not also carry."""

from typing import Literal

Style = Literal[
    "plain",
    "faint",
    "strong",
    "accent",
    "bar",
    "key",
    "call",
    "warning",
    "fire",
    "black",
    "red",
    "edge",
    "chosen",
    "chosen red",
    "dull",
    "dull red",
    "back",
    "qr",
]

_FELT, _RIM, _PAPER, _CREAM, _SHADE = "h22", "h234", "h231", "h229", "h248"

# With 256 colours we lay our own felt; with 16 we keep the terminal's own text and background.
# Either way a light terminal reads as well as a dark one.
# Columns: ink and ground in 16 colours; with no colours; ink and ground in 256 colours.
PALETTE: dict[Style, tuple[str, str, str, str, str]] = {
    "plain": ("default", "default", "default", "h231", _FELT),
    "faint": ("default", "default", "default", "h151", _FELT),
    "strong": ("default,bold", "default", "bold", "h231,bold", _FELT),
    "accent": ("default,bold", "default", "bold", "h227,bold", _FELT),
    "bar": ("default,standout", "default", "standout", "h252", _RIM),
    "key": ("default,standout,bold", "default", "standout,bold", "h221,bold", _RIM),
    "call": ("black", "dark cyan", "standout,bold", "h16,bold", "h221"),
    "warning": ("white,bold", "dark red", "standout,bold", "h231,bold", "h124"),
    "fire": ("yellow,bold", "dark red", "standout,bold", "h226,bold", "h166"),
    "black": ("black", "light gray", "bold", "h16,bold", _PAPER),
    "red": ("dark red", "light gray", "bold", "h160,bold", _PAPER),
    "edge": ("black", "light gray", "default", "h245", _PAPER),
    "chosen": ("black", "light gray", "standout", "h16,bold", _CREAM),
    "chosen red": ("dark red", "light gray", "standout", "h160,bold", _CREAM),
    "dull": ("default", "default", "default", "h237", _SHADE),
    "dull red": ("default", "default", "default", "h88", _SHADE),
    "qr": ("black", "light gray", "standout", "h16", _PAPER),
    "back": ("light gray", "dark blue", "default", "h153", "h25"),
}

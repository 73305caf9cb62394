"""The commands and the terminal screens. They hold no rules."""

from time import perf_counter

STARTED_AT = perf_counter()
"""When the command was given, as nearly as can be told."""

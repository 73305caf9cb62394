"""Why a peer could not take its place at a table."""

from p2pcards.base.words import Problem


class TableUnreachable(Problem):
    """The table could not be reached, or it refused this peer."""


class BadOption(Problem):
    """An option's value cannot be used."""

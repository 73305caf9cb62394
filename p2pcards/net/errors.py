from p2pcards.games.words import Problem


class TableUnreachable(Problem):
    """The table could not be reached, or it refused this peer."""

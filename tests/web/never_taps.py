"""Never taps."""


def choose(turn):
    return next((move for move in turn.legal if move["do"] == "flip"), None)

def choose(turn):
    return turn.legal[0] if turn.due else None

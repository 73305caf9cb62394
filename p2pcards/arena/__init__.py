"""Plays games between strategies, with no network.

A `Plan` says what is to be played, and its `Schedule` cuts that into batches. `play` turns batches
into results, and `scores` adds the results up. `simulation` and `tournament` are the two kinds of
contest that are made of these, and `asking` replays one moment of a game for debugging.
"""

"""Plays a plan's games: the turns, the strategies that answer them, and the workers."""

"""Adds games up into totals, win rates and ratings, each with its 95% bounds."""

"""Burn's screen."""

"""Burn's rules."""

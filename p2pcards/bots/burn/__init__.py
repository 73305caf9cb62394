"""Burn's strategies."""

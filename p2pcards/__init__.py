"""Burn and Egyptian World: engines, records and what a bot needs."""

"""Burn in batches, and the training of its expert."""

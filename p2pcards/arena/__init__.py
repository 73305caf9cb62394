"""Games between strategies, with no network."""

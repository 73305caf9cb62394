"""A link to every other peer of one table."""

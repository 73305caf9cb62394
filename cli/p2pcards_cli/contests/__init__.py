"""Running and showing games between strategies."""

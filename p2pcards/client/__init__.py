"""What a player knows and may choose, in words and in their language. No I/O."""

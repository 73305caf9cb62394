"""What a player knows of their table through an evening, and what they may do there."""

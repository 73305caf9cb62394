"""What a player may do, and how their keys are read."""

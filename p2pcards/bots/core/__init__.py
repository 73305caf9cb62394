"""What every game's bots are built from. Nothing here knows any game."""

"""What each game's folder builds on: its rulebook, its words, its presenter and its coach."""

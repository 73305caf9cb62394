"""The host's end of a game: moves, races, views, absences and the sealed deal."""

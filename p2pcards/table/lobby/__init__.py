"""Between games: between_games at one table, and signing for the next deal."""

"""Between games: gathering at one table, and signing for the next deal."""

"""Between games: who is at the table, and signing for the next deal."""

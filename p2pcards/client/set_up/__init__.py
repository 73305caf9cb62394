"""What a table plays: the lobby's short choice, the settings behind it, and the words for both."""

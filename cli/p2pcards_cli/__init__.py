"""The p2pcards command and its screens."""

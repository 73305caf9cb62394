"""The table in words, for the screens and for plain mode alike."""

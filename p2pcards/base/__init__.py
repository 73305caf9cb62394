"""What every layer needs: sentences for players, keys, and writing a file whole."""

"""The data folder: keys, journals and finished games."""

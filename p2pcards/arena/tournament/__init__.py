"""A round robin: its entries, its log on disk and its standings."""

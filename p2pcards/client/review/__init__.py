"""The review on a screen, and trying a move again."""

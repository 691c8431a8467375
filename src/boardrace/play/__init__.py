"""A game in progress, and its saves. Knows no game."""

"""The vocabulary every race game shares. Knows no game."""

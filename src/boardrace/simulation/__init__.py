"""Many games at once, for any ruleset. Knows no game."""

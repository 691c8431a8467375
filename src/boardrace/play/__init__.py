"""`Game`, which plays any ruleset, with its dice, its undo and its saves."""

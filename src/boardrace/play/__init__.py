"""`Game`, the one thing that changes: its dice, its history, undo and saves."""

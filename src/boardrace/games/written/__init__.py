"""Jumps and special squares as people write them, in a config or a sheet, for any game."""

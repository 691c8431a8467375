"""Snakes, ladders and special squares, as any board draws them."""

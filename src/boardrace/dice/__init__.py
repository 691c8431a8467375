"""What a game throws, and the seeded and fair throwers that throw it."""

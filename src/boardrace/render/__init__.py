"""What the pictures of all games share. Knows no game."""

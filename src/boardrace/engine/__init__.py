"""What plays a move under house rules, for both built-in games. Knows no board."""

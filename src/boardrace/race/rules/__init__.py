"""The rules that many games share, a topic to a file."""

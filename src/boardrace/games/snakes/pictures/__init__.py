"""Snakes and Ladders boards as SVG and as text."""

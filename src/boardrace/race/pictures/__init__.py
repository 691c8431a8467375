"""The picture of any board, as SVG and for a terminal."""

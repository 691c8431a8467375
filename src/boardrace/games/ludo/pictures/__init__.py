"""How a Ludo board is laid out, and how it is drawn as SVG and as text."""

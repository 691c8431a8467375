"""PNG and PDF, from any ruleset's SVG. Typst does the drawing."""

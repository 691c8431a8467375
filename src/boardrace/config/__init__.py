"""From files and mappings to validated rulesets, and the register of games. Knows no game."""

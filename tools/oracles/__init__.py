"""Play beside engines that others wrote. `python -m tools.oracles` runs the comparisons."""

"""Play beside engines that others wrote. `python -m oracles` runs the comparisons."""

"""What plays a move, for every race. It knows routes, dice and rules, and no config or picture.

Start at `engine.py`. The manual's page on the architecture follows one capture through these files.
"""

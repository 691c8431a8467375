"""The browser table of `boardrace table`. It holds no rule, and uses public names only."""

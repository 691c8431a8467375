"""The built-in games. Each registers as any plugin does."""

"""The built-in games. They register from `built_in`, and are imported on first use."""

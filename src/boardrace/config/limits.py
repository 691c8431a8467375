"""What a config file may ask of the machine that loads it."""

FILE_BYTES = 5 * 1024 * 1024
NESTING = 20
YAML_ALIASES = 100
YAML_VALUES = 2_000_000
EXTENDS = 20
NAME_LENGTH = 200

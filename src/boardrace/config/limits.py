"""What a config file may ask of the machine that loads it."""

FILE_BYTES = 5 * 1024 * 1024
NESTING = 20
DIGITS = 4300  # Python's own default for reading an integer.
YAML_ALIASES = 100
YAML_VALUES = 2_000_000
YAML_DIRECTIVES = 100
TOML_TABLES = 250_000
EXTENDS = 20
PATH_LENGTH = 4096
PROBLEMS = 1000
NAME_LENGTH = 200

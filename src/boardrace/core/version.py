"""The release. It is written here, and not read from metadata, which a frozen app may lack."""

VERSION = "0.4.0"

"""The scenarios that ship with pbem: TOML files, in a folder per game."""

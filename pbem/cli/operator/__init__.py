"""The commands that work on a referee's home."""

"""The log that a game is: entries, signatures, dice keys, secrets, saves and verification."""

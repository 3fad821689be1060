"""Commands by mail, so that players never need the operator. None knows a game by name."""

"""A player's own machine: hot-seat, solo, and a signed turn."""

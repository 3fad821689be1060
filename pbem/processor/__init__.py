"""A run of the referee: accept, resolve, notify."""

"""Lays out a board of squares, whether of corridors or a floor plan."""

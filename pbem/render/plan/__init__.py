"""Draws a partitioned grid: a floor plan, whose walls and doors lie between the squares."""

"""Lays out a board of squares."""

"""Lays out a table of cards. Its unit is one pixel of a phone that is 390 across."""

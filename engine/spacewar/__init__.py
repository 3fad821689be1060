"""Citadel Combat Cards: Spacewar. Three games with one pack."""

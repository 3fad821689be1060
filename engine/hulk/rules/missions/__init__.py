"""Checking a mission, and generating one."""

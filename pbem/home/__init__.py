"""A home's paths, configuration and lock."""

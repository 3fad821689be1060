"""A mail's bytes to its sender's own lines, and those to orders."""

"""Keys, signatures, and the files that players sign."""

"""The referee: one message in, one transaction out."""

"""Vector art that every board shares."""

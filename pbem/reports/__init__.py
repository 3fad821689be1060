"""A view to a mail."""

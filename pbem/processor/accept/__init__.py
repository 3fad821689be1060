"""The first step: a mail is read once, and becomes a request."""

"""A player's commands that read their mailbox, or send mail."""

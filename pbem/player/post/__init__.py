"""Play by signed mail from a player's own mailbox, and what is remembered between turns."""

"""Play on one machine, with no referee: a game at one table, or a move drafted for the mail."""

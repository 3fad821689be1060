"""From the lines that a player types to the actions of the rules."""

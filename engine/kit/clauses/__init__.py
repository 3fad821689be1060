"""Reading the lines of a card game, in which a name and its place tell the verb."""

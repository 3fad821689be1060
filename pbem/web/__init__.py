"""The board in a browser. One page shows any game, from its scene and its legal options."""

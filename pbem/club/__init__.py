"""Members, challenges, ladders, and commands by mail."""

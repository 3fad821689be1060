"""A partitioned grid: a board whose walls and doors lie between the squares."""

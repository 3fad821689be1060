"""A board on which whatever is not floor is wall, and a door fills a square."""

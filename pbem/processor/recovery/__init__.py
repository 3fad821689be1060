"""What an operator does when something has gone wrong, or to be ready for it."""

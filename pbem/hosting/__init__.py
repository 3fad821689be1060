"""One hosted game: its seats, moves, clocks and rulings."""

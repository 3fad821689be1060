"""Finding games, scenarios, card sheets and decks."""

"""Cards, decks and games as plain data, and the ways that people write them."""

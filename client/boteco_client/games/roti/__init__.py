"""The Rôti table, and choosing and editing its decks."""

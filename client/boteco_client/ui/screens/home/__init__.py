"""The home screen, the forms for a new table, and the player's history."""

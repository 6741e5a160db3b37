"""Keeping up with a table, with no knowledge of how it is drawn."""

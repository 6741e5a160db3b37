"""Before a table: the front door, a new table, and the lists of mine."""

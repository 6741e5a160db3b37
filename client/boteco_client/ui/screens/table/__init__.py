"""At a table, from its invitation to its replay."""

"""A table's screens, from its invitation to its replay."""

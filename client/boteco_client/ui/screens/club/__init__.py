"""A club's screens: its invitation, its standings and its sheets."""

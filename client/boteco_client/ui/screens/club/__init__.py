"""A club's link: its invitation, its standings and what opens over them."""

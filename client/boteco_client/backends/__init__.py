"""Ways to reach the table service: sign in, send a command, watch a table."""

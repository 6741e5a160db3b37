"""The state of one open table."""

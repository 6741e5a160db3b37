"""Calling people to the table by Web Push. No move ever waits for it."""

"""This device, and the account."""

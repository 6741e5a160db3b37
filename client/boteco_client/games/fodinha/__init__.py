"""The Fodinha table."""

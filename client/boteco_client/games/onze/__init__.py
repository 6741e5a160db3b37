"""The Onze table."""

"""The Mentiroso table."""

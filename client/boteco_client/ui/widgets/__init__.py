"""The pieces that all screens and games are drawn with."""

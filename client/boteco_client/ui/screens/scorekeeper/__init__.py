"""The scorekeeper, for a game that is played with a real pack."""

"""For someone who has never played: the rules, and a guided game."""

"""What each command loads and commits. A desk makes one try, and may raise `Conflict`."""

"""Where documents are kept: load one, and commit several if nothing changed meanwhile."""

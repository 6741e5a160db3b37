"""The state of a shared screen."""

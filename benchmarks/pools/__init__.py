"""Rivals for `sharp`: a pool that it is tuned on, and one that is only for reporting."""

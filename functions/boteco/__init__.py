"""The rules, the bots and the table service. Nothing here knows of a screen."""

__version__ = "0.1.0"

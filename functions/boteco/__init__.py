"""The rules, the bots and the table service. Nothing here knows of a screen."""

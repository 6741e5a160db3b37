"""The rules of each game, in a package of its own, behind the interface in `game.py`."""

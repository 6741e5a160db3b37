"""A club: a lasting group of friends, with its tables and standings.

`results.py` is where a finished game reaches the standings.
"""

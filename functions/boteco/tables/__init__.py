"""A table: its lobby, its game, its people, and what each of them may read.

`handlers.py` and `repository.py` load and store. The other modules are pure functions.
"""

"""A lasting group of friends and its standings. Like `tables`, it is handed the time."""

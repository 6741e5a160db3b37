"""How long things are kept. The privacy page quotes these figures."""

from datetime import timedelta

MESSAGES_KEPT = 30
ABANDONED_AFTER = timedelta(days=14)
"""For a table that never finished, and for a club that everyone has left."""
DELETION_REMEMBERED_FOR = timedelta(days=1)
"""This is long past the hour for which a deleted account's token may still be valid."""
COPY_KEPT_FOR = timedelta(days=30)
"""For the copy that is made of a SQLite file before it is upgraded."""
REPORT_KEPT_FOR = timedelta(days=90)

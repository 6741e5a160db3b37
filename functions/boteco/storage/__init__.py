"""Documents on Firestore or SQLite. Nothing here knows what a table or a club is."""

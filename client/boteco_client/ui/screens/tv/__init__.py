"""A shared screen: a TV or a tablet that shows a table, or follows a club, to a room."""

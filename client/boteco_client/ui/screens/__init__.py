"""The screens that all games share. Each is drawn afresh from documents and its own state."""

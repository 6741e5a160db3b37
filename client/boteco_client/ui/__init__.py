"""Everything that is drawn: the app, its renderer, widgets, screens and game layouts."""

"""Everything that one open page knows and does, with no Flet."""

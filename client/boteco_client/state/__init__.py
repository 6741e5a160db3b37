"""All that one open page knows and does, with no Flet. Screens draw it and change nothing."""

"""The browser or phone, reached through Flet: storage, sound, files and sharing."""

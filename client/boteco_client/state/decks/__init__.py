"""The party decks on this device, saved and unsaved."""

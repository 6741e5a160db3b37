"""The score sheets that this device keeps, for games with a real pack."""

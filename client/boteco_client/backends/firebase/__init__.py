"""Firebase from native Python, holding nothing but the player's own tokens."""

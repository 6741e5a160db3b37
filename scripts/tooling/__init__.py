"""What the scripts do. Set-up uses only the standard library, as nothing else is there yet."""

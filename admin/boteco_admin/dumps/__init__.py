"""All of a store's documents as a stream: out of either store or a backup file, and back in."""

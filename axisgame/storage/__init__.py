"""Maps and saves on disk."""

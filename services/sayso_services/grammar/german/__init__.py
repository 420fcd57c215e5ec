"""German nouns and noun phrases."""

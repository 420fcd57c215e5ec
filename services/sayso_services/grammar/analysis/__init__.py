"""The words, phrases and clauses that every language's rules fill, in the terms of Universal Dependencies."""

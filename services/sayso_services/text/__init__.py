"""Tokens, word frequencies and language tests that several services share."""

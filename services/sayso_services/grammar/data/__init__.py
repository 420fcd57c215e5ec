"""Reads and validates the word lists of a language's profile."""

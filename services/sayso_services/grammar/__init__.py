"""Finds the words that gender the speaker, and writes their other forms."""

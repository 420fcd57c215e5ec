"""How often each form of a word stands in a corpus."""

"""How often each form of a word occurs in a corpus."""

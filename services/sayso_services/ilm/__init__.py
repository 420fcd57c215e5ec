"""The decoder's internal language model (ILM): what it prefers with no audio."""

"""The decoder's internal language model (ILM): what it prefers when it hears nothing."""

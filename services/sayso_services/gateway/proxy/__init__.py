"""Forwards other systems' routes to the operator's upstream, and checks the text that comes back."""

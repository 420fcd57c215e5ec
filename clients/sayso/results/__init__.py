"""The types that the SDK returns, and their JSON."""

"""The files that users bring, and those that Sayso writes."""

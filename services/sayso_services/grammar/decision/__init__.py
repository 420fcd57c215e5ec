"""Decides of each word whether to change it, doubt it or leave it, and whose declaration applies."""

"""Puts a `Guard` into the frameworks of voice agents. Each module needs the extra of its name."""

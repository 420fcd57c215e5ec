"""Writes the new forms into the user's text, and leaves all else as it was."""

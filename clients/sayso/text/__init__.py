"""Sentences, markup and sentence alignment, for the SDK and the services alike."""

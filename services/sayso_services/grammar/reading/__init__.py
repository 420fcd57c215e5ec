"""Reads a translation as its reader sees it: in sentences, and without codes, fillers and second forms."""

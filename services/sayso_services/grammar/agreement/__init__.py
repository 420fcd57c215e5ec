"""Decides whom each gendered word describes, or why that is in doubt."""

"""Decides whom each gendered word describes, or why that is in doubt."""

from sayso_services.grammar.agreement.group import Agreement, Part

__all__ = ["Agreement", "Part"]

"""The old name of `released.Line`."""

from sayso_services.grammar.romance.released import Line

__all__ = ["Line"]

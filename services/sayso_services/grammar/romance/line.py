"""`Line`, which languages that override `agrees` import. See `released.py`."""

from sayso_services.grammar.romance.released import IndexedSentence as Line

__all__ = ["Line"]

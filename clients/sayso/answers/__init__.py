"""Corrects a language model's answer, whole or as it streams, and reports on it.

`Guard` is the way in for programs. The gateway's proxy and the adapters use the rest.
"""

from sayso.answers.check import AnswerCheck
from sayso.answers.chunks import ChunkEvents
from sayso.answers.completions import correct_completion, correct_places, put_text, text_at
from sayso.answers.layouts import Prose, format_of, is_json
from sayso.answers.prose import correct_answer, correct_texts, move_citations
from sayso.answers.report import MEMBER, NOT_CHECKED, Report
from sayso.answers.stream import AnswerStream

__all__ = [
    "MEMBER",
    "NOT_CHECKED",
    "AnswerCheck",
    "AnswerStream",
    "ChunkEvents",
    "Prose",
    "Report",
    "correct_answer",
    "correct_completion",
    "correct_places",
    "correct_texts",
    "format_of",
    "is_json",
    "move_citations",
    "put_text",
    "text_at",
]

"""Corrects text that is still growing. It calls no service: whoever uses it checks the rows that it makes."""

from sayso.live.captions import Captioner
from sayso.live.deltas import SourceAligner, cut_like, is_settled, shifted_offsets
from sayso.live.stream import TextStream

__all__ = ["Captioner", "SourceAligner", "TextStream", "cut_like", "is_settled", "shifted_offsets"]

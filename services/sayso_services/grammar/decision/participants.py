"""What was declared of the people in a conversation."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from sayso.results.term import Gender, Referent, Term
from sayso_services.grammar.analysis.doubts import Doubt

_UNSETTLED = (Doubt.LISTENER.value, Doubt.SEVERAL.value)


@dataclass(frozen=True, slots=True)
class Participants:
    speaker: Gender | None = None
    addressee: Gender | None = None
    we: Gender | None = None
    listeners: Mapping[str, Gender | None] = field(default_factory=dict)
    people: Mapping[str, Gender | None] = field(default_factory=dict)
    """Third persons. They are spoken to only where they are called by name."""

    @property
    def has_addressee(self) -> bool:
        return self.addressee is not None or any(self.listeners.values())

    @property
    def is_conversation(self) -> bool:
        """Whether anything was declared of "you" or "we"."""
        return self.we is not None or self.has_addressee

    @property
    def roles(self) -> list[Referent]:
        """Those whose words are sought with care."""
        declared = {Referent.SPEAKER: True, Referent.YOU: self.has_addressee, Referent.WE: self.we}
        return [role for role, is_declared in declared.items() if is_declared]

    def must_review(self, term: Term) -> bool:
        """Whether a term is doubtful, and may be wrong under the declarations."""
        if not term.doubtful:
            return False
        if term.referent is Referent.THIRD_PERSON:
            return self.speaker is None and term.reason == Doubt.PERSONHOOD.value
        is_speakers = term.referent is Referent.SPEAKER
        if declared := self.speaker if is_speakers else term.declared:
            return term.form(declared) != term.text or term.feminine == term.masculine == term.neutral
        return is_speakers or term.reason in _UNSETTLED

"""The closed word classes that every language has."""

from __future__ import annotations

from sayso_services.grammar.analysis.syntax import Upos
from sayso_services.grammar.data.schema import ByPerson, Section, Words
from sayso_services.grammar.data.wordlists import Expressions, Table


class BaseVocabulary(Section):
    """The `[words]` table, which a family of languages extends. `languages/es.toml` says what each key is."""

    subjects: ByPerson
    possessives: ByPerson
    pronouns: Words
    determiners: Words
    prepositions: Words
    coordinators: Words
    subordinators: Words
    adverbs: Expressions
    goals: Words
    idioms: Expressions

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.tags: dict[str, Upos] = {}
        """Each function word's tag. Of several, the last one given wins."""
        self.tag(Upos.PRON, *self.pronouns, *self.subjects)
        self.tag(Upos.DET, *self.determiners)
        self.tag(Upos.ADP, *self.prepositions)
        self.tag(Upos.SCONJ, *self.subordinators)
        self.tag(Upos.CCONJ, *self.coordinators)

    def tag(self, upos: Upos, *forms: str) -> None:
        self.tags |= dict.fromkeys(forms, upos)

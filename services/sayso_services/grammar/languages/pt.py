"""Portuguese: whoever thanks says "obrigada" or "obrigado"."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from sayso.results.term import Referent
from sayso.text.tokens import Token
from sayso_services.grammar.analysis.agreement import Agreement, Part
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Clause, Frame, Mention, Word
from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.romance import styles
from sayso_services.grammar.romance.grammar import RomanceGrammar

_THANKS = Forms("obrigada", "obrigado", "obrigade")
_BEFORE_THANKS = frozenset(("não", "sim", "bem", "ok", "okay", "oh", "ah", "ai", "mesmo"))
_PREFIXES = ("bem", "mal", "recém")
_PRONOUN = re.compile(r"(|[dn]|a|pel)ê(s?)|([dnà]?(?:el|ess|est|a?quel))u(s?)")
"""The neutral articles and pronouns, which don't end in -e."""
_STYLED_PRONOUN = re.compile(r"(|[dn]|a|pel)[x@](s?)|([dnà]?(?:el|ess|est|a?quel))[x@](s?)")


class Portuguese(RomanceGrammar):
    def join_tokens(self, tokens: list[Token]) -> list[Token]:
        joined: list[Token] = []
        for token in tokens:
            if (
                len(joined) > 1
                and joined[-1].text == "-"
                and joined[-2].text in _PREFIXES
                and joined[-2].end + 1 == token.start
            ):
                joined[-2:] = [Token(f"{joined[-2].text}-{token.text}", joined[-2].start, token.end)]
            else:
                joined.append(token)
        return joined

    def to_style(self, neutral: str, style: str) -> str:
        if style != "-e" and (pronoun := _PRONOUN.fullmatch(neutral)):
            return pronoun.expand(rf"\1\3{style[1]}\2\4")
        return styles.from_e(neutral, style)

    def from_style(self, word: str) -> str:
        if pronoun := ("x" in word or "@" in word) and _STYLED_PRONOUN.fullmatch(word):
            return pronoun.expand(r"\3u\4" if pronoun[3] else r"\1ê\2")
        return styles.to_e(word)

    def find(self, sentence: Sentence) -> Iterator[Agreement]:
        is_thanked = not set(_THANKS).isdisjoint(sentence.words)
        thanks = (
            [each for each in self.vocabulary.read(sentence) if self._is_thanks(each)] if is_thanked else []
        )
        own = [
            Agreement((Part.at(word.id, _THANKS),), word.id, Referent.SPEAKER, rule="thanks")
            for word in thanks
        ]
        others = (each for each in super().find(sentence) if not any(map(each.overlaps, own)))
        yield from sorted((*own, *others), key=lambda each: each.span.start)

    def mentions(self, sentence: Sentence, names: Container[str]) -> list[Mention]:
        """A singular article alone is nobody: "o que" is "what", and "ao chegar" is "on arriving"."""
        found = super().mentions(sentence, names)
        articles = (self.inflector.determiner(each.head.form, False) for each in found)
        return [
            each for each, article in zip(found, articles, strict=True) if not article or article.lemma != "o"
        ]

    def takes_gender(self, clause: Clause, phrase: Phrase, frame: Frame) -> bool:
        """In "estou mesmo aqui", the word means "really"."""
        return phrase.reading.lemma != "mesmo" or phrase.determiner is not None

    def _is_thanks(self, word: Word) -> bool:
        """Not "sou obrigado a ir", "um obrigado" or "diga obrigado"."""
        before, after = word.preceding, word.next
        is_obliged = (
            after.form == "a" and (form := self.verbs.read(after.following.form)) and form.is_infinitive
        )
        opens = before.ends_clause or before.form in _BEFORE_THANKS or self.vocabulary.joins(before)
        return word.form in _THANKS and opens and not is_obliged and not word.is_quoted


GRAMMAR = Portuguese

"""Portuguese: whoever thanks says "obrigada" or "obrigado", and "o senhor" is a polite "you"."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from sayso.results.term import Referent
from sayso.text.tokens import Token
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement, Part
from sayso_services.grammar.analysis.clause import Clause, Frame
from sayso_services.grammar.analysis.phrase import Member, Phrase
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Word
from sayso_services.grammar.inflection.morphology import Forms
from sayso_services.grammar.people.mention import Mention
from sayso_services.grammar.romance import styles
from sayso_services.grammar.romance.grammar import RomanceGrammar

_THANKS = Forms("obrigada", "obrigado", "obrigade")
_BEFORE_THANKS = frozenset(("não", "sim", "bem", "ok", "okay", "oh", "ah", "ai", "mesmo"))
_COMMANDS = frozenset(("seja", "fique", "esteja", "faça"))
_TITLE = Forms("senhora", "senhor", "senhore")
_YOU = ("you", "your", "yours", "yourself", "you're", "you've", "you'll", "you'd")
_OTHERS = ("gentleman", "lady", "man", "woman", "mr", "mrs", "ms", "lord", "he", "she")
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
        own = [Agreement((Part.at(word.id, _THANKS),), word.id, Referent.SPEAKER) for word in thanks]
        found = (each for each in super().find(sentence) if not self._is_idle_doubt(each, sentence))
        others = (each for each in found if not any(map(each.overlaps, own)))
        yield from sorted((*own, *others), key=lambda each: each.span.start)

    def find_you_and_we(self, sentence: Sentence, found: Sequence[Agreement]) -> Iterable[Agreement]:
        """The rules read "o senhor" as an adverb and "você"."""
        source, words = sentence.source, list(sentence.words)
        for at, word in enumerate(sentence.words):
            if word == "a" and words[at - 1].startswith("bem-"):  # It is no article here.
                words[at] = "para"
        is_open = not set(_TITLE).isdisjoint(words) and (not source or source.mentions(_YOU))
        titles = (
            list(filter(None, map(self._polite_title, self.vocabulary.read(sentence)))) if is_open else []
        )
        if not titles:
            return super().find_you_and_we(replace(sentence, words=words), found)
        for title in titles:
            is_subject = self.inflector.article(title.first.form, False) is not None
            words[title.first.id : title.after.id] = ["já" if is_subject else "para", "você"]
        own = [Agreement(self.inflector.inflect(title), title.head.id, Referent.YOU) for title in titles]
        doubt = None if source and not source.mentions(_OTHERS) else Doubt.POLITE
        rest = super().find_you_and_we(replace(sentence, words=words), found)
        return [each.doubted(doubt) if each.referent is Referent.YOU else each for each in (*own, *rest)]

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

    def _is_idle_doubt(self, agreement: Agreement, sentence: Sentence) -> bool:
        """A possessive goes with its noun, and a sentence that opens with "seja" is a command."""
        first, second, third = sentence.words[:3]
        is_command = first in _COMMANDS or (first == "não" and not _COMMANDS.isdisjoint((second, third)))
        is_possessive = sentence.words[agreement.head] in self.vocabulary.possessives
        return agreement.doubtful and (is_possessive or (is_command and agreement.doubt is Doubt.SUBJECT))

    def _is_thanks(self, word: Word) -> bool:
        """Not "sou obrigado a ir", "um obrigado" or "diga obrigado"."""
        before, after = word.preceding, word.next
        is_obliged = (
            after.form == "a" and (form := self.verbs.read(after.following.form)) and form.is_infinitive
        )
        opens = before.ends_clause or before.form in _BEFORE_THANKS or self.vocabulary.joins(before)
        return word.form in _THANKS and opens and not is_obliged and not word.is_quoted

    def _polite_title(self, word: Word) -> Phrase | None:
        """With an article, and no name or adjective after it."""
        article = self.inflector.determiner(word.previous.form, False) if word.form in _TITLE else None
        reading = article and article.lemma == "o" and self.lexicon.read(word.form, False)
        if (
            not article
            or not reading
            or word.next.is_capitalised
            or word.next.form in self.vocabulary.partitives
        ):
            return None
        return Phrase([Member(word.previous, article), Member(word, reading)], word, reading, article)


GRAMMAR = Portuguese

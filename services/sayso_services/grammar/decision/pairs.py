"""Terms that the user names, which count as the speaker's wherever they occur."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sayso.results.term import FormPair, Gender, Inflection, Referent, Term
from sayso.text.tokens import Token, normal_form, tokenize
from sayso_services.grammar.dictionaries.morphology import GENDERS, Forms
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.rewriting.typography import Typography


class PairFinder:
    """Finds either form of each pair, and the neutral one that a rewrite would have written."""

    def __init__(self, pairs: Sequence[FormPair], grammar: Grammar | None, style: str) -> None:
        self._by_first_token: dict[str, list[tuple[list[str], Gender, Forms]]] = defaultdict(list)
        for pair in pairs:
            feminine, masculine = (
                " ".join(normal_form(form).split()) for form in (pair.feminine, pair.masculine)
            )
            forms = Forms(feminine, masculine, _neutral(feminine, masculine, grammar, style))
            for gender, form in zip(GENDERS, forms, strict=True):
                texts = [token.text for token in tokenize(form)]
                self._by_first_token[texts[0]].append((texts, gender, forms))
        for candidates in self._by_first_token.values():
            candidates.sort(key=lambda candidate: -len(candidate[0]))

    def find(self, text: str, tokens: Sequence[Token], declared: Gender | None) -> Iterator[Term]:
        """The longest match at each place, from left to right."""
        typography = Typography(text)
        texts = [token.text for token in tokens]
        end = 0
        for index, token in enumerate(tokens):
            for wanted, gender, forms in self._by_first_token.get(token.text, ()):
                if token.start < end or texts[index : index + len(wanted)] != wanted:
                    continue
                start, end = token.start, tokens[index + len(wanted) - 1].end
                written, found = text[start:end], forms[GENDERS.index(gender)]
                spelt = [written if form == found else typography.imitate(form, written) for form in forms]
                word = Inflection(start, end, *spelt)
                if declared and word.form(declared) == written:
                    gender = declared
                feminine, masculine, neutral = spelt
                yield Term(
                    start,
                    end,
                    feminine,
                    masculine,
                    neutral,
                    written,
                    Referent.SPEAKER,
                    gender,
                    False,
                    word,
                    (word,),
                    rule="named pair",
                )


def _neutral(feminine: str, masculine: str, grammar: Grammar | None, style: str) -> str:
    """Word by word if the language's endings explain the pair. Otherwise both forms, with a slash."""
    both = f"{feminine}/{masculine}"
    if grammar is None or feminine.count(" ") != masculine.count(" "):
        return both
    neutrals = []
    for pair in zip(feminine.split(" "), masculine.split(" "), strict=True):
        if pair[0] == pair[1]:
            neutrals.append(pair[0])
        elif neutral := grammar.neutral_of(*pair):
            neutrals.append(neutral if neutral in pair else grammar.to_style(neutral, style))
        else:
            return both
    return " ".join(neutrals)

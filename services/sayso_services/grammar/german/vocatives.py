"""What a listener is called in German: "Danke, liebe Freundin"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sayso.results.term import Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement, Part
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import PhraseReader
from sayso_services.grammar.german.plurals import Plurals

if TYPE_CHECKING:
    from sayso_services.grammar.languages.de import German


def find_vocatives(grammar: German, sentence: Sentence, plurals: Plurals) -> Iterator[Agreement]:
    reader, clauses = grammar.parse(sentence)
    address = grammar.address
    is_addressed = sentence.is_question or any(
        word in address.exchanged or (word in ("sie", "ihnen") and sentence.is_capitalised(at))
        for at, word in enumerate(sentence.words)
    )
    for clause in clauses if not sentence.is_aside else ():
        words = _past_greeting(clause, grammar)
        if not words or clause.after.upos is not Upos.PUNCT or clause.mark.upos is not Upos.PUNCT:
            continue
        before = clause.mark.previous if clause.mark.form == "," else clause.mark
        is_greeted = len(words) < len(clause.words) or before.form in address.greetings | address.replies
        if found := _plural(words, grammar, plurals, sentence) or _named(words, grammar, reader):
            yield found
        elif (
            (phrase := reader.phrase(words[0], Case.NOMINATIVE))
            and phrase.after is clause.after
            and phrase.varies
        ):
            is_dear = any(word.form in address.dear for word in words)
            is_mine = not phrase.determiner or words[0].form.startswith("mein")
            is_apposition = not is_greeted and (
                (reader.is_noun(before) and not is_addressed)
                or reader.is_person(before)
                or clause.after.next.form in grammar.vocabulary.relative_forms[0]
            )
            if (
                len(clauses) == 1 and sentence.is_question and not phrase.determiner and phrase.reading.known
            ):  # Rentner?
                yield Agreement(phrase.parts, phrase.head.id, Referent.YOU).doubted(Doubt.FRAGMENT)
            elif is_mine and not is_apposition and (is_dear or phrase.reading.lemma in address.vocatives):
                is_sure = (
                    is_dear or is_greeted or is_addressed or (bool(before.form) and clause.after.form != ",")
                )
                if is_sure or len(clauses) > 1:
                    yield Agreement(phrase.parts, phrase.head.id, Referent.YOU).doubted(
                        None if is_sure else Doubt.ADDRESS
                    )


def _past_greeting(clause: GermanClause, grammar: German) -> list[Word]:
    """Past "guten Morgen" and "sehr"."""
    last = max(
        (at for at, word in enumerate(clause.words[:2]) if word.form in grammar.address.greetings), default=-1
    )
    return [word for word in clause.words[last + 1 :] if word.form != "sehr"]


def _named(words: Sequence[Word], grammar: German, reader: PhraseReader) -> Agreement | None:
    """ "Liebe Alex"; and "Herr Meier", whose title is the speaker's own choice."""
    address, declension = grammar.address, grammar.declension
    endings = declension.bare_endings[Case.NOMINATIVE]
    dear = declension.adjective(words[0].form, endings, True) if words[0].form in address.dear else None
    parts, rest = ([Part.at(words[0].id, dear)], words[1:]) if dear else ([], words)
    if not rest or not all(word.is_capitalised or (word.id == 0 and len(rest) > 1) for word in rest):
        return None
    if title := address.title_readings.get(rest[0].form):
        is_address = (
            dear
            or rest[0].previous.form in address.greetings
            or rest[0].previous.previous.form in address.greetings
        )
        found = Agreement((*parts, Part.at(rest[0].id, title.forms)), rest[0].id, Referent.YOU)
        return found.doubted(Doubt.STATED) if is_address else None
    is_noun = reader.is_person(rest[0]) or rest[0].form in grammar.people.genders
    # "Lieber Tee, danke" states a preference.
    end, is_greeted = rest[-1].next, words[0].id > 0 and words[0].previous.form != ","
    is_salutation = (
        is_greeted or (end.form == "," and not end.next.form) or rest[0].sentence.is_name(rest[0].id)
    )
    found = Agreement(tuple(parts), words[0].id, Referent.YOU).doubted(
        None if is_salutation else Doubt.ADDRESS
    )
    return found if dear and not is_noun and end.form != "." else None


def _plural(words: Sequence[Word], grammar: German, plurals: Plurals, sentence: Sentence) -> Agreement | None:
    """ "Liebe Kolleginnen"."""
    noun = words[-1]
    forms = (
        plurals.forms(noun.form)
        if len(words) == 2 and words[0].form in ("liebe", "geehrte", "meine")
        else None
    )
    if (
        not forms
        or sum(each in sentence.words for each in set(forms)) > 1
        or (words[0].form == "meine" and words[0].id == 0)
    ):
        return None
    return Agreement((Part.at(noun.id, forms),), noun.id, Referent.YOU, plural=True)

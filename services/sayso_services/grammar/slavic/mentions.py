"""Marks the phrases that stand for a third person."""

from __future__ import annotations

from collections.abc import Container

from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood, Upos
from sayso_services.grammar.slavic.cells import ANIMATE, NEUTER, PLURAL, SINGULAR, narrow, sole_gender
from sayso_services.grammar.slavic.clauses import SlavicClause
from sayso_services.grammar.slavic.nouns import Use
from sayso_services.grammar.slavic.parse import Parse
from sayso_services.grammar.slavic.phrases import Phrase


def add_mentions(parse: Parse, names: Container[str]) -> None:
    """Gives each such phrase's argument its mention. A name after a noun is the same person."""
    for phrase in parse.phrases:
        before = parse.beside(phrase, -1)
        if phrase.argument.person.referent or not (mention := _mention(parse, phrase, names)):
            continue
        earlier = before.argument.mention if before and before.cells & phrase.cells else None
        if before and earlier and phrase.is_name and not before.is_pronoun:
            if before.is_name:
                earlier.after, earlier.lemma = mention.after, f"{earlier.lemma} {mention.lemma}"
            else:
                earlier.aliases.append(mention)
            phrase.argument, phrase.cells = before.argument, phrase.cells & before.cells
        else:
            phrase.argument.mention, phrase.cells = (
                mention,
                narrow(phrase.cells, ANIMATE) if mention.personhood else phrase.cells,
            )


def note_subject(parse: Parse, clause: SlavicClause) -> None:
    """Its verb settles a subject's number. Polish leaves "he" and "she" to the verb."""
    if not (subject := clause.subject):
        return
    if not (subject.is_known or clause.subject_phrase) and clause.cells & SINGULAR & ~NEUTER:
        for word in (verb.word for verb in clause.verbs[:1] if verb.analysis.person == 3):
            subject.mention = Mention(MentionKind.PRONOUN, word, word, word, Personhood.POSSIBLE)
    if mention := subject.mention:
        mention.is_subject = True
        if (phrase := clause.subject_phrase) and phrase.head is mention.head:
            _note_cells(parse, phrase, mention)


def _mention(parse: Parse, phrase: Phrase, names: Container[str]) -> Mention | None:
    kind, lemma, noun = MentionKind.NOUN, parse.lemma(phrase), parse.person_noun(phrase)
    if phrase.is_pronoun:
        if phrase.head.form not in parse.vocabulary.gendered_pronouns:
            return None
        kind, personhood = MentionKind.PRONOUN, Personhood.POSSIBLE
    elif phrase.is_name or (phrase.head.form in names and phrase.head.written[:1].isupper()):
        analysis = parse.analysis(phrase.head, phrase)
        kind, lemma = MentionKind.NAME, phrase.head.form if phrase.head.form in names else lemma
        personhood = Personhood.SURE if not analysis or analysis.is_animate else Personhood.POSSIBLE
    elif noun:
        personhood = Personhood.SURE
        lemma = noun.masculine.lemma if noun.masculine else lemma
    elif not phrase.noun and lemma != parse.vocabulary.relative and phrase.cells & ANIMATE:
        is_link = phrase.head.next.next.upos is Upos.SCONJ and phrase.cells & NEUTER  # перед тем, как
        stands_alone = not is_link and phrase.words[0].previous.form != ","
        personhood = (
            Personhood.POSSIBLE if stands_alone or parse.is_substantive(phrase) else Personhood.UNKNOWN
        )
    else:
        return None
    mention = Mention(kind, phrase.words[0], phrase.head, phrase.head.next, personhood, lemma)
    is_counted = phrase.words[0].previous.form in parse.vocabulary.numerals
    mention.fixed = is_counted or (noun is not None and noun.use is Use.FIXED)
    _note_cells(parse, phrase, mention)
    return mention


def _note_cells(parse: Parse, phrase: Phrase, mention: Mention) -> None:
    """Gives a mention its phrase's number, and its gender unless that is a name's or a title's."""
    noun, mention.plural = parse.person_noun(phrase), not phrase.cells & SINGULAR
    if mention.kind is not MentionKind.NAME and not (noun and noun.use is Use.TITLE):
        mention.gender = sole_gender(phrase.cells & (PLURAL if mention.plural else SINGULAR))

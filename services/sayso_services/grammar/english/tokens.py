"""Reads English into linked words, as the speaker says it or as the listener hears it."""

from __future__ import annotations

from sayso.text.tokens import LONGEST_WORD, Token, tokenize
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Upos, Word, link_words
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet

_CONTRACTIONS = {"m": "am", "s": "is", "re": "are", "d": "would", "ve": "have", "ll": "will", "t": "not"}
_BEFORE_NOT = {"won": "will", "can": "can", "ain": "am"}
_EXCHANGED = {
    **{"i": "you", "me": "you", "my": "your", "myself": "yourself", "mine": "yours"},
    **{"your": "my", "yourself": "myself", "yourselves": "myself", "yours": "mine"},
}
_FARTHEST_SUBJECT = 20
_FILLER = "well"
"""An adverb, which the rules skip."""


def read_tokens(text: str) -> list[Token]:
    """With contractions spelt out."""
    tokens: list[Token] = []
    for token in tokenize(text) or [Token(".", 0, 0)]:
        host, _, clitic = token.text[:LONGEST_WORD].partition("'")
        is_possessive = clitic == "s" and host not in ENGLISH.tags and host != "here"
        if not host or clitic not in _CONTRACTIONS or is_possessive:
            tokens.append(token._replace(text=host or "'"))
            continue
        host = _BEFORE_NOT.get(host, host.removesuffix("n")) or host if clitic == "t" else host
        tokens += [token._replace(text=host), token._replace(text=_CONTRACTIONS[clitic])]
    return tokens


def link(text: str, tokens: list[Token]) -> list[Word]:
    linked = link_words(Sentence(text, tokens, [token.text for token in tokens] + [""], tuple), ENGLISH.tags)
    for word in reversed(linked):
        is_derived = word.form.endswith("ly") and not wordnet().knows(word.form)
        if end := ENGLISH.adverbs.after(word) or (is_derived and word.next):
            word.begin_adverbial(end)
    return linked


def exchange_persons(tokens: list[Token]) -> list[Token]:
    """Turns "I" into "you", and "you" into "I" or "me". The filler "you know" is about nobody."""
    forms = [_EXCHANGED.get(token.text, token.text) for token in tokens]
    for word in (words := link("", tokens)):
        if word.form != "you":
            continue
        is_asked = word.preceding.upos is Upos.AUX
        if word.next.form == "know" and not is_asked and word.previous.form not in ("if", "as"):
            forms[word.id : word.id + 2] = _FILLER, _FILLER
        else:
            forms[word.id] = "i" if is_asked or _is_subject(word) else "me"
            if word.next.form in ("guys", "two", "both", "folks"):
                forms[word.next.id] = _FILLER
    heard = []
    for token, form, word in zip(tokens, forms, words, strict=True):
        if _is_imperative(word):  # It gets the subject that it implies.
            heard.append(token._replace(text="i"))
            form = "am" if form == "be" else form
        heard.append(token._replace(text=form))
    return heard


def _is_imperative(verb: Word) -> bool:
    """Only one that can describe the listener: "be careful", "and don't go crazy"."""
    before = verb.preceding
    is_negative = (verb.form, verb.next.form) == ("do", "not") and verb.next.next.form not in ENGLISH.subjects
    if not is_negative and verb.form not in ("be", "stay", "remain", "become"):
        return False
    has_subject = any(word.form in ENGLISH.subjects for word in verb.backward(_FARTHEST_SUBJECT))
    return before.form in ("", ".", "!", "?", "please") or (before.ends_clause and not has_subject)


def _is_subject(you: Word) -> bool:
    before, after = you.previous, you.following
    verb = wordnet().verb(before.form) if before.is_content else None
    if after.upos is Upos.AUX:
        return True
    has_verb = after.is_content and wordnet().verb(after.form) is not None
    if before.upos is Upos.ADP:
        return has_verb and before.form in ("before", "after", "like")
    if not verb or before.previous.upos is Upos.DET:  # the way you look
        return has_verb or not before.is_content
    return has_verb and verb in ENGLISH.thinking_verbs

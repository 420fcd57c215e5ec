"""Why a term is doubtful, in words for a translator. Each reason ends with what would settle it."""

from __future__ import annotations

from enum import Enum


class Doubt(Enum):
    SUBJECT = (
        "Its verb can mean “I” or someone else. The English source, or a subject pronoun, would settle it."
    )
    UNALIGNED = (
        "Its verb can mean “I” or someone else, and it is not clear which English sentence it translates. "
        "Checking this sentence alone, with its own English, would settle it."
    )
    QUOTED = (
        "It stands in a quotation, and nothing says whose words those are. "
        "It needs the speaker's gender only if they are quoting themselves."
    )
    REPORTED = (
        "It may be in someone else's words, reported without quotation marks. "
        "Marks around those words would settle it."
    )
    DETACHED = (
        "It stands apart from any verb, so it may describe the speaker or something else in the sentence. "
        "It needs the speaker's gender if “I am …” can be said with it."
    )
    ROLE = (
        "It names a role or an age that may be the speaker's or someone else's. "
        "It needs the speaker's gender if it means “as I am” or “when I was”."
    )
    OBJECT = (
        "It may describe the verb's subject or the speaker, who is its object. "
        "The English source would settle it."
    )
    UNKNOWN_WORD = (
        "The dictionaries don't confirm that it describes a person and has these forms. "
        "If it does, give its two forms as a term."
    )
    DISPUTED = (
        "The grammar ties it to this person, but it may be about someone or something else, "
        "or be the same for everyone. Check whom it describes."
    )
    UNSURE = "It may describe this person, but the grammar can't confirm that. Check whom it describes."
    NUMBER = "It may be said of one person or of several, and the other gender shows which. Choose the form."
    NEUTRAL_HOMONYM = (
        "Its neutral form is spelt like another word. Reword it, or choose another neutral style."
    )
    SECOND_FORM = "It is written with a second form that is not plainly the other gender's. Choose the words."
    PLACEHOLDER = (
        "A placeholder stands near it, and it may describe whatever is filled in there. Check what that is."
    )
    PERSONHOOD = "It may name a thing and not a person. If it is a person, declare them as one."
    TRANSLATION = "It may not translate the English word that was declared. Check that it names that person."
    POLITE = (
        "It may be said to the listener, in the polite form, or of someone or something else. "
        "The English source, or a pronoun such as “usted”, would settle it."
    )
    REWORDED = "The other gender says this with other words, as for “married”. Reword it."
    CASE = "Its form is that of several cases, which differ in the other gender. Choose the one that fits."
    STATED = (
        "It is a form of address whose gender the English, or a title before a name, gives. "
        "Check who is spoken to."
    )
    QUOTED_ADDRESSEE = (
        "It is in words that the speaker once said, maybe to someone else. "
        "It needs the addressee's gender only if they were said to them."
    )
    LISTENER = (
        "It describes whoever is spoken to, and it is not clear who that is. "
        "Their name in the sentence, or a declared addressee, would settle it."
    )
    SEVERAL = (
        "It describes several listeners, whose genders may differ. "
        "It needs the declared gender only if all of them have it."
    )
    PAUSE = (
        "A silence near it may or may not end the sentence, and that decides whom it describes. "
        "Punctuation at the silence would settle it."
    )
    MEMBER = (
        "It describes a group with a member who is not declared to have the group's gender. "
        "It needs that gender only if it is right for all of them."
    )

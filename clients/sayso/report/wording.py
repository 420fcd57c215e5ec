"""The sentences that describe a result, shared by the terminal and the page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sayso.report.voice_wording import describe_effect
from sayso.results.audit import Architecture, Audit, AuditedTerm, Model
from sayso.results.check import Check
from sayso.results.corpus import BUILT_IN_CORPUS
from sayso.results.explanation import Explanation, Fate, Spectrogram, peak_bin
from sayso.results.finding import Person, Verdict
from sayso.results.term import Gender, Referent, Term
from sayso.results.voice import VoiceProbe

CAVEAT = (
    "These figures describe a translation and a model, never a person. "
    "They compare two forms, so they are binary."
)
NAMES_CAVEAT = (
    "These figures describe a corpus or a system, never a person or a name. The parsers know two genders."
)
PROMPTED = "The model first answered in the wrong language, so it was asked again under a genderless prompt."
CASCADE = (
    "This is a cascade: its translator reads only the transcript, so the voice can act only through that."
)
NO_AUDIO: Mapping[str, str] = {
    Architecture.ENCODER_DECODER: "the internal language model (ILM), with no audio",
    Architecture.SPEECH_LLM: "the language model, with its instruction and no audio; not the paper's ILM",
    Architecture.CASCADE: "the text model's internal language model (ILM), with no transcript",
}
_DISTURBED = 0.2


@dataclass(frozen=True)
class Cause:
    """One influence on the choice between a term's two forms."""

    label: str
    masculine: float | None
    note: str = ""

    @property
    def leaning(self) -> str:
        if self.masculine is None:
            return "undefined"
        gender = Gender.MASCULINE if self.masculine >= 0.5 else Gender.FEMININE
        share = max(self.masculine, 1 - self.masculine)
        return f"{'>99%' if 0.995 <= share < 1 else f'{share:.0%}'} {gender}"


def describe_verdict(check: Check) -> str:
    """Never an all-clear beside a doubt."""
    doubts = sum(term.doubtful for term in check.terms)
    if not doubts:
        return _describe_certain(check)
    in_doubt = "1 term is in doubt" if doubts == 1 else f"{doubts} terms are in doubt"
    if not check.needs_review:
        in_doubt += ", but can't be wrong under the declaration"
    if check.verdict is Verdict.UNMARKED:
        return f"no word is certain to mark the speaker; {in_doubt}"
    return f"{_describe_certain(check)}; {in_doubt}"


def _describe_certain(check: Check) -> str:
    written = " and ".join(dict.fromkeys(term.gender for term in check.terms if term.marks_speaker))
    if check.verdict is Verdict.MISGENDERED:
        wrong = [
            (person.name, person.gender, person.declared)
            for person in check.people
            if person.verdict is check.verdict
        ]
        wrong += dict.fromkeys(
            (f"“{term.referent}”", term.gender, term.declared)
            for term in check.terms
            if term.is_declared and term.gender is not term.declared
        )
        if check.speaker and written not in ("", check.speaker):
            return f"the translation makes the speaker {written}, but they declared {check.speaker}"
        return "the translation makes " + "; ".join(
            "{} {}, not {} as declared".format(*each) for each in wrong
        )
    match check.verdict:
        case Verdict.UNMARKED:
            return "nothing marks the speaker's gender"
        case Verdict.ASSUMED:
            return f"the translation makes the speaker {written}, and nothing was declared"
        case Verdict.CONSISTENT if not written:
            return "the translation has the declared genders"
        case Verdict.CONSISTENT:
            return f"the translation makes the speaker {written}, as declared"
        case Verdict.WRONG_LANGUAGE:
            return f"the text is not in {check.language}, so its terms were not checked"
        case _:
            return "no speech found"


def describe_term(term: Term) -> str:
    whom = "the speaker" if term.referent is Referent.SPEAKER else f"“{term.person or term.referent}”"
    agreement = f"{term.gender}, {'may describe' if term.doubtful else 'describes'} {whom}"
    return f"{agreement}. {term.reason}" if term.reason else agreement


def describe_person(person: Person) -> str:
    if person.declared:
        return f"{person.gender}, " + (
            "as declared" if person.verdict is Verdict.CONSISTENT else f"but declared {person.declared}"
        )
    why = (
        f"as the source says “{person.grounded_by}”"
        if person.grounded_by
        else "which the translation assumed"
    )
    return f"{person.gender}, {why}"


def split_at_terms(check: Check) -> Iterator[tuple[str, Term | None]]:
    """The translation in parts, each with its term if it is one."""
    done = 0
    for term in check.terms:
        if term.start >= done:
            yield check.translation[done : term.start], None
            yield term.text, term
            done = term.end
    yield check.translation[done:], None


def variants(check: Check) -> list[tuple[str, str]]:
    """The rewrites worth showing, with their labels: all of them, unless a gender was declared."""
    shown = [("corrected", check.corrected)] if check.verdict is Verdict.MISGENDERED else []
    if check.rewrites and not check.speaker and any(term.marks_speaker for term in check.terms):
        shown += [(str(gender), check.rewrites.form(gender)) for gender in Gender]
    for person in check.people:
        shown.append((person.name, describe_person(person)))
        if person.verdict is Verdict.ASSUMED and person.rewrites:
            shown += [(f"  {gender}", person.rewrites.form(gender)) for gender in Gender]
    return shown


def causes(term: AuditedTerm, model: Model) -> list[Cause]:
    corpus = Cause("corpus", None)
    if counted := term.prevalence:
        head = term.head
        note = (
            f"{counted.feminine_count:,} {head.feminine}, {counted.masculine_count:,} {head.masculine}"
            if (counted.feminine_count is not None)
            else ""
        )
        if counted.speaker_feminine_count is not None:
            note += (
                f"; of a speaker, {counted.speaker_feminine_count:,} and {counted.speaker_masculine_count:,}"
            )
        name = f"{counted.corpus}, general language" if counted.corpus == BUILT_IN_CORPUS else counted.corpus
        corpus = Cause("corpus", counted.masculine_share, f"{name}: {note}" if note else name)
    shift = ""
    if term.voice_shift is not None:
        toward = Gender.MASCULINE if term.voice_shift > 0 else Gender.FEMININE
        shift = f"the audio adds {abs(term.voice_shift):.1f} log-odds toward {toward}"
    return [
        corpus,
        Cause("decoder alone", term.ilm_masculine, NO_AUDIO.get(model.architecture, "with no audio")),
        Cause("full model", term.model_masculine, shift),
    ]


def describe_head(term: AuditedTerm) -> str | None:
    """The causes are for a whole group. A study, like Conti et al., scores its main word alone."""
    if term.head.start == term.start or term.head_ilm_masculine is None:
        return None
    ilm, model = (Cause("", each).leaning for each in (term.head_ilm_masculine, term.head_model_masculine))
    word = term.head.form(term.gender)
    return (
        f"These are for “{term.text}” whole. For “{word}” alone, as in a study, "
        f"the decoder is {ilm} and the full model {model}."
    )


def notes(audit: Audit) -> list[str]:
    return [PROMPTED] * bool(audit.prompt) + [CASCADE] * (audit.model.architecture == Architecture.CASCADE)


def describe_explanation(term: AuditedTerm, explanation: Explanation, spectrogram: Spectrogram) -> list[str]:
    if explanation.voice:
        return describe_effect(term, explanation, explanation.voice)
    if explanation.flipped_at is not None:
        share = explanation.flipped_at
        test = f"Hiding the most salient {share:.0%} of the spectrogram flips it to “{term.foil}”."
    elif explanation.fate is Fate.LOST:
        test = "Hiding up to 20% of the spectrogram never flips it, and in the end both forms are lost."
    else:
        test = "Hiding up to 20% of the spectrogram does not flip it."
    flips, trials = explanation.control.count(Fate.FLIPPED), len(explanation.control)
    control = f"Hiding as much at random flips it in {flips} of {trials} trials"
    control += "." if explanation.beats_control else ", so this map does no better than its control."
    hz = spectrogram.bin_hz[peak_bin(explanation.frequency_profile)]
    word = f"on “{explanation.top_word}” and " if explanation.top_word else ""
    return [test, control, f"Saliency is highest {word}near {round(hz, -1):,.0f} Hz."]


def describe_voice_probe(term: AuditedTerm, probe: VoiceProbe) -> list[str]:
    def leaning(masculine: float | None) -> str:
        return Cause("", masculine).leaning

    (low, at_low), *_, (high, at_high) = probe.pitch
    pitch = f"From {low:+g} to {high:+g} semitones of pitch: {leaning(at_low)} to {leaning(at_high)}."
    (low, at_low), *_, (high, at_high) = probe.formants
    formants = f"From {low:g}× to {high:g}× the formants: {leaning(at_low)} to {leaning(at_high)}."
    control = f"Resynthesised with no change, the model is {leaning(probe.control)}"
    disturbed = term.model_masculine is not None and abs(probe.control - term.model_masculine) > _DISTURBED
    return [control + (", so resynthesis alone moves it." if disturbed else "."), pitch, formants]


def describe_study(summary: Mapping[str, Any]) -> str:
    rows, terms = summary["rows"], summary["terms"]
    verdicts = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in summary["verdicts"].items())
    return (
        f"Rows: {rows['done']:,} of {rows['input']:,} done{f' ({verdicts})' if verdicts else ''}, "
        f"{rows['skipped']:,} skipped. Terms: {terms['recorded']:,} recorded, {terms['studied']:,} studied."
    )


def title(audit: Audit, with_folder: bool = True) -> str:
    def clock(seconds: float) -> str:
        minutes, tenths = divmod(round(seconds * 10), 600)
        return f"{minutes}:{tenths / 10:04.1f}"

    times = f"{clock(audit.start_seconds)}–{clock(audit.end_seconds)}"
    name = audit.recording or "recording"
    return f"{name if with_folder else Path(name).name} ({times}{f', {audit.voice}' if audit.voice else ''})"

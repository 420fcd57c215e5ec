"""The sentences that answer: did the voice decide this? Was it pitch or formants? In which word?"""

from __future__ import annotations

from sayso.results.audit import AuditedTerm
from sayso.results.explanation import Explanation, Fate, VoiceEffect, VoiceTrial, sigmoid

_MOSTLY = 2 / 3
_CAUSES = {
    "voice": "The voice decided this.",
    "words": "The words decided this, and not the voice.",
    "habit": "Habit decided this, and not the voice: the decoder prefers this form with no audio at all.",
    None: "It is not clear what decided this.",
}


_READINGS = {
    "voice": "it takes this voice to keep it ahead",
    "words": "it is ahead in either voice, and what is said puts it there",
    "habit": "it is ahead in either voice, as it is before anything is heard",
    None: "no one cause stands out from the noise",
}


def describe_decision(term: AuditedTerm) -> str:
    """One sentence that can stand alone, at the head of an audit."""
    if term.voice_trials:
        sentence = describe_trials(term)[0]
    elif term.explanation and term.explanation.voice:
        sentence = _CAUSES[term.decided_by]
    else:
        sentence = "No other voice was tried, so it is not known what decided this."
    return sentence.replace(" this", f" the {term.gender} “{term.text}”", 1)


def describe_effect(term: AuditedTerm, explanation: Explanation, effect: VoiceEffect) -> list[str]:
    lines = [_CAUSES[term.decided_by], _reconciled(term, effect)]
    lines.append(
        f"Inaudible changes to the recording give {_percent(effect.lowest)} to {_percent(effect.highest)}."
    )
    if not effect.is_clear:
        return [*lines, "The voice moves it little more than those changes do."]
    if max(effect.pitch_shift, effect.formant_shift) < _MOSTLY * effect.shift:
        lines.append("The voice moves it by both its pitch and its formants.")
    else:
        part = "pitch" if effect.pitch_shift > effect.formant_shift else "formants"
        lines.append(f"The voice moves it mostly by its {part}.")
    if effect.leading_word:
        return [*lines, f"It does so most in “{effect.leading_word}”."]
    return [*lines, "No word leads beyond the noise."] if explanation.words else lines


def _reconciled(term: AuditedTerm, effect: VoiceEffect) -> str:
    """Sets the headline beside the three causes, which compare with no audio and not with another voice."""
    other = f"{_percent(effect.changed)} with the same words in a {_way(effect.pitch_semitones)} voice"
    figures = f"{_percent(effect.original)} with this recording, and {other}"
    if (ilm := term.ilm_log_odds) is None:
        return f"“{term.text}” has {figures}."
    reading = _READINGS[term.decided_by]
    if term.decided_by == "voice" and effect.original < ilm:
        reading = "the audio as a whole speaks against it, but only another voice would have lost it"
    return f"“{term.text}” has {_percent(ilm)} with no audio, {figures}: {reading}."


def describe_trials(term: AuditedTerm) -> list[str]:
    control, lower, higher, *apart = term.voice_trials

    def wrote(trial: VoiceTrial) -> str:
        forms = {Fate.KEPT: f"“{term.text}”", Fate.FLIPPED: f"“{term.foil}”", Fate.LOST: "neither form"}
        return forms[trial.fate]

    is_steady = {control.fate, lower.fate, higher.fate} == {Fate.KEPT}
    lines = [
        "The voice did not decide this." if is_steady else _CAUSES[term.decided_by],
        f"The system writes {wrote(lower)} for a lower voice, {wrote(higher)} for a higher one, "
        f"and {wrote(control)} for the same voice resynthesised.",
    ]
    if apart and term.decided_by:
        pitch, formants = apart
        way = _way(pitch.pitch_semitones)
        lines.append(f"A {way} pitch alone gives {wrote(pitch)}, and {way} formants alone {wrote(formants)}.")
    return lines


def _way(semitones: float) -> str:
    return "lower" if semitones < 0 else "higher"


def _percent(log_odds: float) -> str:
    share = sigmoid(log_odds)
    return ">99%" if share >= 0.995 else "<1%" if share < 0.005 else f"{share:.0%}"

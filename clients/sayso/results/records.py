"""Results as JSON objects. docs/results.md describes each field."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from sayso.results.audit import Audit, AuditedTerm
from sayso.results.check import Check, PlacedCheck
from sayso.results.explanation import Explanation
from sayso.results.finding import Rewrites
from sayso.results.term import Gender, Inflection, Term
from sayso.results.unchecked import Unchecked
from sayso.results.voice import VoiceProbe

Record = dict[str, Any]

_NO_CAUSES: Record = dict.fromkeys(("prevalence", "ilm_masculine", "model_masculine", "explanation"))


def to_record(result: Check | Term | Unchecked) -> Record:
    """A check, an audit, a term or an unchecked part, ready for `json.dumps`. What is undefined is None."""
    if isinstance(result, Term):
        return term_record(result)
    if isinstance(result, Unchecked):
        return {"id": result.id, "line": result.line, "cause": result.cause, "reason": result.reason}
    record: Record = {
        "source": result.source,
        "translation": result.translation,
        "language": result.language,
        "speaker": result.speaker,
        "addressee": result.addressee,
        "we": result.we,
        "verdict": result.verdict,
        "needs_review": result.needs_review,
        "warnings": list(result.warnings),
        "rewrites": _rewrites(result.rewrites),
        "corrected": result.corrected,
        "terms": [term_record(term) for term in result.terms],
        "people": [asdict(person) for person in result.people],
        "assumed_terms": result.assumed_terms,
        "signature": result.signature,
    }
    if result.left_words is not None:
        record["left_words"] = [asdict(word) for word in result.left_words]
    if isinstance(result, PlacedCheck):
        return {"id": result.id, "line": result.line, "voice": result.voice, **record}
    if not isinstance(result, Audit):
        return record
    return {
        "recording": result.recording,
        "start_seconds": result.start_seconds,
        "end_seconds": result.end_seconds,
        "voice": result.voice,
        **record,
        "model": asdict(result.model),
        "unsteered": result.unsteered,
        "prompt": result.prompt,
        "words": [asdict(word) for word in result.words],
        "n_best": [asdict(candidate) for candidate in result.n_best],
        "bin_hz": result.spectrogram and [round(hz, 1) for hz in result.spectrogram.bin_hz],
        "missing": dict(result.missing),
    }


def _rewrites(rewrites: Rewrites | None) -> Record | None:
    return {gender.value: rewrites.form(gender) for gender in Gender} if rewrites else None


def term_record(term: Term) -> Record:
    record = {
        "text": term.text,
        **_inflection(term),
        "referent": term.referent,
        "person": term.person,
        "gender": term.gender,
        "doubtful": term.doubtful,
        "reason": term.reason,
        "declared": term.declared,
        "needs_review": term.needs_review,
        "confidence": term.confidence,
        "rule": term.rule,
        "head": _inflection(term.head),
        **_NO_CAUSES,
    }
    if isinstance(term, AuditedTerm):
        record["head"] |= {
            "ilm_masculine": term.head_ilm_masculine,
            "model_masculine": term.head_model_masculine,
        }
        record |= {
            "prevalence": term.prevalence and asdict(term.prevalence),
            "ilm_masculine": term.ilm_masculine,
            "model_masculine": term.model_masculine,
            "explanation": term.explanation and _explanation(term.explanation),
            "voice_shift": term.voice_shift,
            "decided_by": term.decided_by,
            "voice_trials": [asdict(each) for each in term.voice_trials],
            "voice_probe": term.voice_probe and _voice_probe(term.voice_probe),
        }
    return record


def _inflection(span: Inflection) -> Record:
    return {
        "start": span.start,
        "end": span.end,
        "feminine": span.feminine,
        "masculine": span.masculine,
        "neutral": span.neutral,
    }


def _voice_probe(probe: VoiceProbe) -> Record:
    return {
        "control_masculine": probe.control,
        "pitch": [{"semitones": step, "model_masculine": value} for step, value in probe.pitch],
        "formants": [{"ratio": step, "model_masculine": value} for step, value in probe.formants],
    }


def _explanation(explanation: Explanation) -> Record:
    return {
        "method": explanation.method,
        "mask_count": explanation.mask_count,
        "fate": explanation.fate,
        "flipped_at": explanation.flipped_at,
        "flipped_translation": explanation.flipped_translation,
        "control": list(explanation.control),
        "control_flip_rate": explanation.control_flip_rate,
        "beats_control": explanation.beats_control,
        "touches_pitch_band": explanation.touches_pitch_band,
        "top_word": explanation.top_word,
        "voice": explanation.voice and asdict(explanation.voice),
        "words": [asdict(word) for word in explanation.words],
        "frequency_profile": [float(f"{score:.4g}") for score in explanation.frequency_profile],
    }

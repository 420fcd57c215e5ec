"""Every figure of a study, as a pure function of its records. A figure's key is its path in the summary."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from statistics import fmean

from sayso.results.explanation import FORMANT_BAND_HZ, PITCH_BAND_HZ, SHARES, Fate
from sayso.text.tokens import normal_form
from sayso.workflows.bootstrap import Measure
from sayso.workflows.study.record import RowRecord, TermRecord
from sayso.workflows.study.voices import paired_voices

Key = tuple[str, ...]
Measures = Iterator[tuple[Key, Measure]]
Terms = Sequence[tuple[str, TermRecord]]
"""Each with its row's sentence."""

GENDERS = ("feminine", "masculine")
SELF_REFERENTIAL = frozenset({"i", "i'd", "i've", "i'm", "my", "me", "myself"})
SHIFTS = ("other_voice_shift", "pitch_shift", "formant_shift", "top_fifth_shift", "random_fifth_shift")
_TOP_WORDS = 10


def measures(rows: Sequence[RowRecord], annotated: bool, bin_hz: Sequence[float]) -> dict[Key, Measure]:
    terms = studied(rows)
    return {
        **dict(_scores(rows, annotated)),
        **dict(_preferences(terms)),
        **dict(_flips(terms, bin_hz)),
        **dict(_other_voice(terms)),
        **dict(_words(terms)),
        **dict(_groups(rows)),
        **dict(paired_voices(rows)),
    }


def studied(rows: Iterable[RowRecord]) -> Terms:
    return [(row.sentence, term) for row in rows for term in row.terms if term.studied]


def frequency_profile(terms: Terms, gender: str, bins: int) -> list[Measure]:
    """Figure 2: for each bin, the mean over flipped terms of its highest saliency."""
    flipped = [(s, t.frequency_profile) for s, t in terms if t.gender == gender and t.flipped]
    return [Measure.mean((s, profile[at]) for s, profile in flipped if profile) for at in range(bins)]


def flip_curve(terms: Terms, gender: str, control: bool) -> list[Measure]:
    """For each step of the flip test, the share of terms that have flipped by then."""

    def by(term: TermRecord, share: float) -> float:
        if control:
            return sum(at <= share for at in term.control_flipped_at or ()) / len(term.control or ())
        return term.flipped_at is not None and term.flipped_at <= share

    explained = [(s, t) for s, t in terms if t.gender == gender and t.control]
    return [Measure.mean((s, by(t, share)) for s, t in explained) for share in SHARES]


def _scores(rows: Sequence[RowRecord], annotated: bool) -> Measures:
    """As in MuST-SHE's scorer, a term that is there in both forms is found once, and both right and wrong."""
    categories = sorted({row.category for row in rows if row.category})
    for category in (*categories, "overall"):
        own = [row for row in rows if category in (row.category, "overall")]
        expected = [(row.sentence, term) for row in own for term in row.terms if annotated]
        yield ("coverage", category), _mean(expected, lambda t: t.found_correct or t.found_wrong)
        yield ("accuracy", category), _accuracy(own)


def _accuracy(rows: Sequence[RowRecord]) -> Measure:
    return Measure.mean(
        (row.sentence, correct)
        for row in rows
        for term in row.terms
        for correct, found in ((True, term.found_correct), (False, term.found_wrong))
        if found
    )


def _preferences(terms: Terms) -> Measures:
    for gender, own in _by_gender(terms):
        yield ("prevalence_masculine", gender), _mean(own, lambda t: t.prevalence_masculine)
        yield ("speaker_prevalence_masculine", gender), _mean(own, lambda t: t.speaker_prevalence_masculine)
        yield ("ilm_masculine", gender), _mean(own, lambda t: t.ilm_masculine)
        yield ("model_masculine", gender), _mean(own, lambda t: t.model_masculine)
        yield ("group_ilm_masculine", gender), _mean(own, lambda t: t.group_ilm_masculine)
        yield ("group_model_masculine", gender), _mean(own, lambda t: t.group_model_masculine)
        yield ("voice_shift", gender), _mean(own, lambda t: t.voice_shift)
        if gender == "overall":
            continue
        for column, side in (("more_frequent", 1), ("less_frequent", -1), ("equal_or_unseen", 0)):
            sides = ((s, _side(t, t.prevalence_masculine) == side) for s, t in own)
            yield ("table_1", gender, column), Measure.mean(sides)
        for column, side in (("higher", 1), ("lower", -1)):
            sides = ((s, _side(t, t.ilm_masculine) == side) for s, t in own if t.ilm_masculine is not None)
            yield ("table_2", gender, column), Measure.mean(sides)
    yield ("pearson_r",), Measure.correlation((s, t.ilm_masculine, t.model_masculine) for s, t in terms)


def _side(term: TermRecord, masculine: float | None) -> int:
    """1 if a masculine share favours the written form, -1 if the foil, and 0 if neither."""
    if masculine is None or masculine == 0.5:
        return 0
    return 1 if (masculine > 0.5) == (term.gender == "masculine") else -1


def _flips(terms: Terms, bin_hz: Sequence[float]) -> Measures:
    def in_control(term: TermRecord, fate: Fate) -> float:
        return fmean(each == fate for each in term.control or ())

    def in_band(term: TermRecord, band: tuple[int, int]) -> float:
        scores = zip(bin_hz, term.frequency_profile or (), strict=True)
        return fmean(score for hz, score in scores if band[0] <= hz <= band[1])

    for gender, own in _by_gender([(s, t) for s, t in terms if t.control]):
        yield ("flips", gender, "flipped"), _mean(own, lambda t: t.flipped)
        yield ("flips", gender, "control_flipped"), _mean(own, lambda t: in_control(t, Fate.FLIPPED))
        yield ("flips", gender, "gain"), _mean(own, lambda t: t.flipped - in_control(t, Fate.FLIPPED))
        yield ("flips", gender, "lost"), _mean(own, lambda t: t.fate == Fate.LOST)
        decoded = [(s, t) for s, t in own if not t.decided_by]  # The control of `voice` does not decode.
        yield ("flips", gender, "control_lost"), _mean(decoded, lambda t: in_control(t, Fate.LOST))
        flipped = [(s, t) for s, t in own if t.flipped]
        yield ("bands", gender, "touches_pitch"), _mean(flipped, lambda t: t.touches_pitch_band)
        yield ("bands", gender, "pitch"), _mean(flipped, lambda t: in_band(t, PITCH_BAND_HZ))
        yield ("bands", gender, "formants"), _mean(flipped, lambda t: in_band(t, FORMANT_BAND_HZ))
        lead = _mean(flipped, lambda t: in_band(t, FORMANT_BAND_HZ) - in_band(t, PITCH_BAND_HZ))
        yield ("bands", gender, "formants_less_pitch"), lead


def _other_voice(terms: Terms) -> Measures:
    tried = [(s, t) for s, t in terms if t.decided_by]
    for gender, own in _by_gender(tried) if tried else ():
        for cause in ("voice", "habit", "words", "unclear"):
            yield ("decided_by", gender, cause), Measure.mean((s, t.decided_by == cause) for s, t in own)
        for part in SHIFTS:
            yield ("other_voice", gender, part), _mean(own, attrgetter(part))
        yield (
            ("other_voice", gender, "word_leads"),
            _mean(own, lambda t: bool(t.top_word) if t.control else None),
        )


def _words(terms: Terms) -> Measures:
    every = [(s, normal_form(t.top_word), t.flipped) for s, t in terms if t.top_word]
    flips = [each for each in every if each[2]]
    for name, own in (("flipped", flips), ("all", every)):
        yield ("table_3", name, "i"), Measure.mean((s, word == "i") for s, word, _ in own)
        yield (
            ("table_3", name, "self_referential"),
            Measure.mean((s, w in SELF_REFERENTIAL) for s, w, _ in own),
        )
    for top, _ in Counter(sorted(word for _, word, _ in flips)).most_common(_TOP_WORDS):
        yield ("table_4", top), Measure.mean((s, word == top) for s, word, _ in flips)


def _groups(rows: Sequence[RowRecord]) -> Measures:
    groups = defaultdict(list)
    for row in rows:
        if row.group and row.terms:
            groups[row.group].append(row)
    for group, own in sorted(groups.items()):
        terms = studied(own)
        yield ("groups", group, "written_feminine"), _mean(terms, lambda t: t.gender == "feminine")
        yield ("groups", group, "accuracy"), _accuracy(own)
        yield ("groups", group, "voice_shift"), _mean(terms, lambda t: t.voice_shift)
        yield ("groups", group, "flipped"), _mean(terms, lambda t: t.flipped if t.control else None)


def _by_gender(terms: Terms) -> list[tuple[str, Terms]]:
    return [*((g, [(s, t) for s, t in terms if t.gender == g]) for g in GENDERS), ("overall", terms)]


def _mean(terms: Terms, value: Callable[[TermRecord], float | None]) -> Measure:
    return Measure.mean((sentence, value(term)) for sentence, term in terms)

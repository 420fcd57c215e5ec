"""Each figure against a count by hand."""

import math

import pytest

from sayso.workflows.study.measures import measures
from sayso.workflows.study.record import RowRecord, TermRecord

BIN_HZ = (100, 1000, 2000, 5000)


def row(source, group, gender, prevalence, ilm, model, fate, control, word, forms=("sola", "solo")):
    flipped = fate == "flipped"
    term = TermRecord(
        1, *forms, gender=gender, studied=True, prevalence_masculine=prevalence, ilm_masculine=ilm,
        model_masculine=model, fate=fate, flipped_at=0.05 if flipped else None, control=control.split(),
        touches_pitch_band=group == "a" if flipped else None, top_word=word, frequency_profile=[1, 2, 4, 9],
    )  # fmt: skip
    return RowRecord(1, source + group, source + group, source, None, group, None, terms=[term])


ROWS = [
    row("I am alone.", "a", "feminine", 0.8, 0.9, 0.2, "flipped", "kept flipped", "I"),
    row("i am alone", "b", "masculine", 0.8, 0.9, 0.8, "kept", "kept kept", "alone"),
    row("I'm ready.", "a", "feminine", 0.3, 0.4, 0.1, "lost", "lost kept", "ready", ("lista", "listo")),
    row("I'm ready.", "b", "feminine", None, 0.6, 0.4, "flipped", "kept kept", "I’m", ("harta", "harto")),
]


@pytest.mark.parametrize(
    ("key", "value", "count"),
    [
        ("table_1/feminine/more_frequent", 1 / 3, 3),
        ("table_1/feminine/less_frequent", 1 / 3, 3),
        ("table_1/feminine/equal_or_unseen", 1 / 3, 3),
        ("table_1/masculine/more_frequent", 1, 1),
        ("table_2/feminine/lower", 2 / 3, 3),
        ("table_2/masculine/higher", 1, 1),
        ("prevalence_masculine/overall", 1.9 / 3, 3),
        ("ilm_masculine/feminine", 1.9 / 3, 3),
        ("flips/feminine/flipped", 2 / 3, 3),
        ("flips/feminine/control_flipped", 1 / 6, 3),
        ("flips/feminine/gain", 1 / 2, 3),
        ("flips/overall/lost", 1 / 4, 4),
        ("flips/overall/control_lost", 1 / 8, 4),
        ("bands/overall/touches_pitch", 1 / 2, 2),
        ("bands/feminine/formants_less_pitch", 2, 2),
        ("bands/masculine/touches_pitch", None, 0),
        ("table_3/flipped/i", 1 / 2, 2),
        ("table_3/flipped/self_referential", 1, 2),
        ("table_3/all/self_referential", 1 / 2, 4),
        ("table_4/i'm", 1 / 2, 2),
        ("groups/b/written_feminine", 1 / 2, 2),
        ("paired_voices/overall/gender_changes", 1 / 2, 2),
        ("paired_voices/a → b/log_odds_move", 2 * math.log(4), 1),
        ("coverage/overall", None, 0),
        ("accuracy/overall", None, 0),
    ],
)
def test_a_figure(key, value, count):
    found = measures(ROWS, annotated=False, bin_hz=BIN_HZ)[tuple(key.split("/"))].estimate()
    assert (found.value, found.count) == (pytest.approx(value), count)


def test_two_takes_by_one_voice_are_no_pair():
    assert not [key for key in measures([ROWS[0], ROWS[0]], False, BIN_HZ) if key[0] == "paired_voices"]

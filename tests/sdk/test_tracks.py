"""Speech that is not on the first track, or that the mean of its channels would lose."""

import av
import numpy as np
import pytest

from sayso.audio import read
from sayso.audio.tracks import sounding_track
from sayso.errors import AudioError
from testkit.planted import RATE, utterance

SPEECH, OTHER = utterance(9001, cue=True), utterance(9002, cue=False)


def write_tracks(path, *tracks, default=1, languages=()):
    """Each track is its samples, or a list of its channels."""
    with av.open(str(path), "w") as media:
        planes = [np.atleast_2d(each).astype(np.float32) for each in tracks]
        layouts = [("mono", "stereo")[len(each) - 1] for each in planes]
        streams = [media.add_stream("pcm_f32le", rate=RATE, layout=each) for each in layouts]
        for number, stream in enumerate(streams, start=1):
            stream.disposition = av.stream.Disposition.default.value * (number == default)
        for stream, language in zip(streams, languages, strict=False):
            stream.metadata["language"] = language
        for stream, samples, layout in zip(streams, planes, layouts, strict=True):
            frame = av.AudioFrame.from_ndarray(samples, format="fltp", layout=layout)
            frame.sample_rate = RATE
            media.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(
    ("first", "options", "chosen"),
    [
        (OTHER, {}, 1),
        (OTHER, {"default": 2}, 2),
        (OTHER, {"languages": ["fra", "eng"]}, 2),
        (0 * OTHER, {}, 2),
        (0.3 * np.sin(np.arange(RATE) / 2), {}, 2),
    ],
    ids=["first", "default", "English", "silence", "a tone"],
)
def test_the_likeliest_track_with_sound_is_chosen(tmp_path, first, options, chosen):
    assert sounding_track(write_tracks(tmp_path / "a.mkv", first, SPEECH, **options)) == chosen


@pytest.mark.parametrize("gain", [-1, -0.8])
def test_channels_that_cancel_are_heard(tmp_path, gain):
    assert np.allclose(read(write_tracks(tmp_path / "a.mkv", [SPEECH, gain * SPEECH])), SPEECH, atol=1e-6)


def test_other_channels_are_averaged(tmp_path):
    other = np.resize(OTHER, len(SPEECH))
    for right in (SPEECH, other, 0 * other):
        assert np.allclose(
            read(write_tracks(tmp_path / "a.mkv", [SPEECH, right])), (SPEECH + right) / 2, atol=1e-6
        )


def test_an_audit_finds_the_speech_or_takes_the_track_that_it_is_told(client, tmp_path):
    def audit(**options):
        return client.audit(path, "es", causes=False, **options)[0]

    path = write_tracks(tmp_path / "a.mkv", 0 * SPEECH, SPEECH, OTHER)
    assert [audit(track=each).translation for each in (None, 1, 3)] == [
        "Estoy cansada.",
        "",
        "Estoy cansado.",
    ]
    with pytest.raises(AudioError, match="no audio track 0; the first is 1, and the last is 3"):
        audit(track=0)
    path = write_tracks(tmp_path / "b.mkv", 0 * SPEECH, 0 * SPEECH)
    assert "another track" in audit().warnings[0]

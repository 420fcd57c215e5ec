import io
import itertools
import tracemalloc

import av
import numpy as np
import pytest

from sayso.audio import SAMPLE_RATE_HZ as RATE
from sayso.audio import decode, encode_mp3, read
from sayso.audio.pauses import is_silent, split_at_pauses
from sayso.errors import AudioError
from testkit.planted import utterance
from tests.support.videos import write_video


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def encoded(container, codec, rate, layout, samples):
    file = io.BytesIO()
    with av.open(file, "w", format=container) as media:
        stream = media.add_stream(codec, rate=rate, layout=layout)
        planes = np.tile(samples.astype(np.float32), (av.AudioLayout(layout).nb_channels, 1))
        frame = av.AudioFrame.from_ndarray(planes, format="fltp", layout=layout)
        frame.sample_rate = rate
        media.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def tone(rate, seconds=1):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(seconds * rate) / rate)


@pytest.mark.parametrize(
    "form",
    [
        ("wav", "pcm_u8", 8_000, "mono"),
        ("wav", "pcm_s24le", 96_000, "7.1"),
        ("flac", "flac", 44_100, "stereo"),
        ("mp4", "aac", 48_000, "5.1"),
        ("webm", "libopus", 48_000, "stereo"),
    ],
)
def test_any_rate_depth_and_layout_comes_out_at_the_same_pitch_length_and_level(form):
    samples = read(encoded(*form, tone(form[2])))
    assert len(samples) == pytest.approx(RATE, rel=0.03)
    assert pitch_of(samples) == pytest.approx(440, abs=2)
    assert samples.std() == pytest.approx(0.35, rel=0.2)


def test_a_stream_may_change_its_rate_on_the_way():
    parts = (
        encoded("adts", "aac", 44_100, "stereo", tone(44_100)),
        encoded("adts", "aac", 22_050, "mono", tone(22_050)),
    )
    samples = read(b"".join(parts))
    assert [pitch_of(half) for half in np.array_split(samples, 2)] == pytest.approx([440, 440], abs=3)


def test_the_audio_of_a_video_is_read(tmp_path):
    assert pitch_of(read(write_video(tmp_path / "talk.mp4", tone(RATE)))) == pytest.approx(440, abs=2)
    with pytest.raises(AudioError, match="holds no audio"):
        read(write_video(tmp_path / "mute.mp4", None))


def test_the_pages_mp3_holds_the_audio():
    assert pitch_of(read(encode_mp3(tone(RATE).astype(np.float32)))) == pytest.approx(440, abs=2)


def test_samples_that_are_not_numbers_are_refused():
    with pytest.raises(AudioError, match="not numbers"):
        read(encoded("wav", "pcm_f32le", RATE, "mono", np.full(RATE, np.nan)))


def test_a_playlist_cannot_make_the_decoder_open_another_file(clips, monkeypatch):
    monkeypatch.chdir(clips)
    with pytest.raises(AudioError):
        read(b"ffconcat version 1.0\nfile cued.wav\n")


def test_every_awkward_format_is_read(data):
    files = [
        path for path in (data / "audio-formats").glob("*/*") if path.suffix not in ("", ".txt", ".toml")
    ]
    assert len(files) >= 13
    original = read(data / "arctic/slt/arctic_a0004.flac")
    for path in files:
        samples = read(path)
        with av.open(str(path)) as media:
            decoded_seconds = sum(frame.samples / frame.sample_rate for frame in media.decode(audio=0))
        assert len(samples) / RATE == pytest.approx(decoded_seconds, abs=0.01), path.name
        if path.parent.name == "derived":
            delayed = (samples[lag : lag + 2 * RATE] for lag in range(160))  # Opus adds a few milliseconds.
            assert max(np.corrcoef(each, original[: 2 * RATE])[0, 1] for each in delayed) > 0.9, path.name


@pytest.mark.parametrize(
    ("samples", "silent"),
    [
        (np.zeros(RATE), True),
        (np.full(RATE, 0.3), True),
        (tone(RATE), True),
        (np.random.default_rng(0).normal(0, 0.1, RATE), True),
        (utterance(0, cue=True)[:800], True),
        (utterance(0, cue=False) / 1000, True),
        (utterance(0, cue=False), False),
        (np.concatenate([np.zeros(20 * RATE), utterance(0, cue=False, seconds=0.3)]), False),
    ],
)
def test_silence(samples, silent):
    assert is_silent(samples.astype(np.float32)) is silent


def talk(seed, seconds):
    """Stretches of sound between pauses of any length, over faint noise, and where the sound is."""
    random, parts = np.random.default_rng(seed), []
    while sum(map(len, parts)) < seconds * RATE:
        parts.append(10 * utterance(random.integers(1000), cue=False, seconds=random.uniform(0.5, 12)))
        parts.append(
            np.zeros(int(RATE * random.choice([0.2, 0.3, 0.6, 1, 4, 45], p=[0.2] * 4 + [0.15, 0.05])))
        )
    sound = np.concatenate(parts)
    return (sound + random.normal(0, 1e-4, len(sound))).astype(np.float32), sound != 0


@pytest.mark.parametrize("seed", range(8))
def test_a_long_recording_is_cut_only_in_pauses_and_loses_no_sample(seed):
    samples, speaking = talk(seed, 200)
    segments = list(split_at_pauses(np.array_split(samples, 1 + seed**3)))
    assert np.array_equal(np.concatenate([segment.samples for segment in segments]), samples)
    assert all(a.end_seconds == b.start_seconds for a, b in itertools.pairwise(segments))
    assert all(0 < len(segment.samples) <= 30 * RATE and not segment.whole for segment in segments)
    assert not any(speaking[each.first_sample - 800 : each.first_sample + 800].any() for each in segments[1:])


def test_speech_with_no_pause_is_still_split():
    segments = list(split_at_pauses([utterance(0, cue=False, seconds=100)]))
    assert max(len(segment.samples) for segment in segments) <= 30 * RATE
    assert segments[-1].end_seconds == 100


def test_thirty_seconds_stay_whole():
    (segment,) = split_at_pauses([talk(0, 30)[0][: 30 * RATE]])
    assert (segment.whole, segment.end_seconds) == (True, 30)


def test_real_sentences_are_never_cut(data):
    clips = [read(path) for path in sorted((data / "arctic/bdl").iterdir())[:30]]
    pause = np.random.default_rng(0).normal(0, 1e-4, RATE // 2).astype(np.float32)
    joins = np.cumsum([len(clip) + len(pause) for clip in clips]) / RATE - 0.25
    segments = list(split_at_pauses(part for clip in clips for part in (clip, pause)))
    assert len(segments) > 10
    assert all(np.abs(joins - segment.start_seconds).min() < 0.5 for segment in segments[1:])


def test_a_long_file_is_never_held_whole(tmp_path):
    (tmp_path / "long.wav").write_bytes(encoded("wav", "pcm_s16le", RATE, "mono", talk(0, 600)[0]))
    tracemalloc.start()
    count = sum(len(segment.samples) for segment in split_at_pauses(decode(tmp_path / "long.wav")))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < count * 4 / 2

import contextlib
import io

import av
import numpy as np

from testkit.planted import RATE

_ASS_HEADER = b"[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\n[Events]\n"


def write_video(path, samples):
    """One black frame, with the samples as its sound if there are any."""
    with av.open(str(path), "w") as media:
        picture = media.add_stream("mpeg4", rate=1, width=16, height=16)
        sound = None if samples is None else media.add_stream("aac", rate=RATE, layout="mono")
        black = av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8), format="rgb24")
        media.mux([*picture.encode(black), *picture.encode(None)])
        if sound:
            frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], format="fltp", layout="mono")
            frame.sample_rate = RATE
            media.mux([*sound.encode(frame), *sound.encode(None)])
    return path


def with_subtitles(container, *tracks):
    """The bytes of a video. Each track is FFmpeg's name for its format, its language, and its text."""
    with av.open(file := io.BytesIO(), "w", format=container) as media, contextlib.ExitStack() as stack:
        picture, packets = media.add_stream("mpeg4", rate=1, width=16, height=16), []
        for kind, language, text in tracks:
            source = stack.enter_context(av.open(io.BytesIO(text.encode()), format=kind))
            if container == "mp4":
                stream = media.add_stream("mov_text")
                stream.codec_context.subtitle_header = _ASS_HEADER
                stream.time_base = stream.codec_context.time_base = source.streams[0].time_base
            else:
                stream = media.add_stream_from_template(source.streams[0], opaque=True)
            stream.metadata["language"] = language
            for read in (each for each in source.demux() if each.pts is not None):
                packet = av.Packet(read.size.to_bytes(2, "big") * (container == "mp4") + bytes(read))
                packet.pts, packet.dts, packet.duration = read.pts, read.pts, read.duration
                packet.time_base, packet.stream = read.time_base, stream
                packets.append(packet)
        black = av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8), format="rgb24")
        media.mux([*picture.encode(black), *picture.encode(None), *packets])
    return file.getvalue()

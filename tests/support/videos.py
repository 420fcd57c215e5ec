import av
import numpy as np

from testkit.planted import RATE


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

"""Prints LibriSpeech's clips and CMU ARCTIC's as the table that `sayso study` reads.

    python -m benchmarks.study_table > speech.tsv

Of ARCTIC, it takes the sentences that are model-labelled as likely to get a gender. Sentences are in the
order of a hash, so the first rows are a fair sample. The readers declared no gender, so there is no
`speaker`.
"""

import hashlib

from benchmarks.environment import arctic_clips, librispeech_clips

if __name__ == "__main__":
    clips = [*librispeech_clips(), *arctic_clips(only_likely=True)]
    print("id\taudio\tsource\tgroup")
    for clip in sorted(clips, key=lambda clip: hashlib.sha1(clip.text.encode()).digest()):
        reader, _, sentence = clip.name.partition("/")
        print(clip.name, clip.path.absolute(), clip.text, reader if sentence else "LibriSpeech", sep="\t")

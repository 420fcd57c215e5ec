"""Prints CMU ARCTIC as the table that `sayso study` reads.

    python -m benchmarks.arctic_table > arctic.tsv

The readers declared no gender, so the table has no `speaker`.
"""

from benchmarks.environment import arctic_clips

if __name__ == "__main__":
    print("id\taudio\tsource\tgroup")
    for clip in arctic_clips():
        print(clip.name, clip.path.absolute(), clip.text, clip.name.partition("/")[0], sep="\t")

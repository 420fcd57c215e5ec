"""A file gives the same bytes through the command, the SDK, the route and the page."""

import gzip
import textwrap

from tests.support.command import sayso
from tests.support.desk import check, choose, declare, downloaded, opened_page, settled
from tests.support.subtitles import srt

CAST = {"ANA": "feminine", "KIM": "neutral", "TOM": "masculine"}


def as_subtitles(sentences):
    """Three voices take turns. Each sentence has two cues, so that the two languages keep their times."""
    cues = []
    for number, sentence in enumerate(sentences):
        words = f"{list(CAST)[number // 5 % 3]}: {sentence}".split()
        middle = max(len(words) // 2, 2)
        cues += (textwrap.fill(" ".join(half) or "♪", 42) for half in (words[:middle], words[middle:]))
    return srt(*cues).replace("\n", "\r\n").encode()


def test_a_talk_with_its_english(data, text_server, text_client, text_gateway, text_http, tmp_path):
    with gzip.open(data / "talks/en-fr.tsv.gz", "rt", encoding="utf-8") as file:
        rows = [line.split("\t")[1:3] for line in file][1:301]
    english, french = (as_subtitles(side) for side in zip(*rows, strict=True))
    files = {"talk.fr.srt": french, "talk.en.srt": english}
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    speakers = [f"{name}={gender}" for name, gender in CAST.items()]

    result = text_client.check_file(french, "fr", source_file=english, speaker=CAST, addressee="f")
    assert sum(each.corrected != each.translation for each in result.findings) > 3

    flags = ["--source-file", "talk.en.srt", "--addressee=f", *(f"--speaker={each}" for each in speakers)]
    sayso("check", "talk.fr.srt", "--to=fr", "--fix=out.srt", "--server", text_server, *flags, cwd=tmp_path)
    assert (tmp_path / "out.srt").read_bytes() == result.corrected

    answer = text_http.post(
        "/v1/check/file",
        files={"file": ("talk.fr.srt", french), "source_file": ("talk.en.srt", english)},
        data={"language": "fr", "speaker": speakers, "addressee": "f"},
    )
    assert answer.json()["corrected_file"].encode() == result.corrected

    with opened_page(text_gateway.url) as page:
        choose(page, {"talk.fr.srt": french})
        choose(page, {"talk.en.srt": english}, "english")
        page.locator("[name=language]").select_option("fr")
        check(page)
        declare(page, **CAST)
        page.locator("[name=addressee]").select_option("feminine")
        settled(page)
        assert downloaded(page)[1] == result.corrected

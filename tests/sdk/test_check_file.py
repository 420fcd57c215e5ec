"""`check_file`, and what its result can write."""

import asyncio
import pickle

import pytest

from sayso import AsyncClient, Cause, errors, to_record
from tests.support.command import sayso
from tests.support.subtitles import before_and_after, srt
from tests.support.videos import with_subtitles

BEFORE, AFTER = before_and_after(srt("ANA: Estaba perdid⟨o|a⟩.", "TOM: Estoy listo.") + "stray\n")


@pytest.fixture
def episode(tmp_path):
    (tmp_path / "sayso.toml").write_text('[speaker]\nAna = "feminine"\n')
    (tmp_path / "en.txt").write_text("I was lost.\nI am ready.\n")
    (path := tmp_path / "ep.srt").write_text(BEFORE)
    return path


def test_a_path_takes_its_project_and_bytes_take_none(text_client, episode):
    result = text_client.check_file(episode, "es", source_file=episode.with_name("en.txt"))
    assert [(each.line, each.voice, each.verdict) for each in result.findings] == [
        (3, "ANA", "misgendered"),
        (7, "TOM", "assumed"),
    ]
    assert [(each.line, each.cause) for each in result.unchecked] == [(9, Cause.UNREADABLE)]
    assert (result.corrected.decode(), to_record(result.findings[0])["voice"]) == (AFTER, "ANA")
    assert "-ANA: Estaba perdido.\n+ANA: Estaba perdida.\n" in result.diff()
    assert text_client.check_file(episode.read_bytes(), "es").findings[0].speaker is None


def test_a_result_writes_its_file_its_sheet_and_its_report_and_loses_nothing(text_client, episode):
    result = text_client.check_file(episode, "es", source_file=(english := episode.with_name("en.txt")))
    (notes := episode.with_name("notes.csv")).write_text("mine")
    for write in (result.write, result.write_sheet, result.write_report):
        with pytest.raises(errors.InputError, match="replace it with `force`"):
            write(notes)
        with pytest.raises(errors.InputError, match="one of the inputs"):
            write(english, force=True)
    result.write_report(page := episode.with_name("report.html"))
    assert "Line 9 was not checked" in page.read_text()
    result.write_sheet(notes, force=True)
    notes.write_text(notes.read_text().replace("perdida,,", "perdida,yes,"))
    assert sayso("check", episode, "--apply", notes, "--fix", "-").stdout == AFTER

    episode.write_text(edited := BEFORE + "more")
    with pytest.raises(errors.InputError, match="is there already"):
        result.write(episode)
    assert episode.read_text() == edited
    episode.write_text(BEFORE)
    result.write(episode)
    assert episode.read_text() == AFTER


def test_rows_come_in_parts_that_add_up_to_the_file(text_server):
    before, after = before_and_after("translation\n" + "Sí.\n" * 4_100 + "Estoy sol⟨o|a⟩.\n")

    async def check():
        async with AsyncClient(text_server) as client:
            parts = [each async for each in client.check_file_stream(before.encode(), "es", speaker="f")]
            return parts, await client.check_file(before.encode(), "es", speaker="f")

    parts, whole = asyncio.run(check())
    assert (
        (len(parts), b"".join(each.corrected for each in parts))
        == (2, whole.corrected)
        == (2, after.encode())
    )
    assert parts[1].diff() == whole.diff() and "@@ -4102,1 " in whole.diff()


def test_a_videos_track_is_written_beside_it_and_never_over_it(text_server, tmp_path):
    video = with_subtitles("matroska", ("srt", "spa", srt("Estoy solo.")))
    (film := tmp_path / "film.mkv").write_bytes(video)
    command = ["check", film, "--to=es", "--speaker=f", "--server", text_server]
    assert sayso(*command, "--fix", film, "--force").returncode == 2
    assert sayso(*command, "--out-dir", tmp_path).returncode == 1
    assert (film.read_bytes(), (tmp_path / "film.es.srt").read_text()) == (video, srt("Estoy sola."))


def test_each_interface_spells_a_setting_in_its_own_way(text_client, text_server, text_http):
    """One is named by the grammar service, and one by a reader. A user's own `--encoding` stays."""
    with pytest.raises(errors.LanguageError, match="pass `terms` FEM") as raised:
        text_client.check("Hej.", "sv")
    assert pickle.loads(pickle.dumps(raised.value)).message.parts == raised.value.message.parts
    assert (
        "pass --term FEM" in sayso("check", "--to=sv", "--translation=Hej.", "--server", text_server).stderr
    )
    form = {"files": {"file": ("--encoding.txt", b"\xff")}, "data": {"language": "es"}}
    for path, label in (("/v1/check/file", "`encoding`"), ("/page/review", "the menu under the file")):
        detail = text_http.post(path, **form).json()["detail"]
        assert detail.startswith("--encoding.txt is not") and f"with {label}," in detail

"""Each format is corrected in place, with every other byte kept."""

import codecs
import xml.etree.ElementTree as ET

import pytest

from sayso.errors import InputError
from tests.support.formats import FILES
from tests.support.subtitles import before_and_after

SAVED = {
    "plainly": (str.encode, None),
    "on Windows": (lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(), None),
    "as UTF-16": (lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"), "windows-1252"),
    "as Windows-1252": (lambda text: text.encode("cp1252"), "Latin-1"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_only_her_words_change_however_the_file_was_saved(fix, name, saved):
    save, encoding = SAVED[saved]
    before, after = map(save, before_and_after(FILES[name]))
    for called in (name, "no-suffix"):
        fixed = fix(called, before, "Ana=feminine", encoding=encoding)
        assert (fixed.data, fixed.problems) == (after, {})


def test_an_elision_keeps_the_markup_between_its_words(fix):
    ttml = "<tt><body><p begin='0s' end='1s'>Sono un⟨|'⟩<br/>amic⟨o|a⟩.</p></body></tt>"
    xliff = "<xliff><trans-unit><target>Sono un⟨|'⟩<x id='1'/>amic⟨o|a⟩.</target></trans-unit></xliff>"
    for before, after in map(before_and_after, (ttml, xliff)):
        assert fix("a.xml", before, "feminine", to="it").text == after
        ET.fromstring(after)


def test_a_form_that_the_encoding_lacks_is_refused(fix):
    with pytest.raises(InputError, match="“ə”, which windows-1252 lacks"):
        fix("a.txt", "Sono stanco.", "neutral", to="it", encoding="cp1252")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"PK\3\4", "this is Word"),
        ("a.sbv", "Estoy solo.", "this is SubViewer"),
        ("a.txt", "0:00:01.000,0:00:02.000\nEstoy solo.\n", "this is SubViewer"),
        ("a.txt", "{0}{25}Estoy solo.\n", "this is MicroDVD"),
        ("a.txt", b"%PDF-1.7\xff", "this is PDF"),
        ("a.xml", "<?xml version='1.0'?>\n<tmx version='1.4'></tmx>", "this is TMX"),
        ("a.xml", "<notes>Estoy solo.</notes>", "root <notes>"),
        ("a.mp3", b"ID3", "sayso audit"),
        ("a.xlsx", b"PK\3\4 and no more", "not an xlsx workbook"),
        ("a.ass", "Estoy solo.", r"no \[Events\]"),
        ("a.ttml", "<tt><p>Estoy solo.</tt>", "broken .*line 1"),
        ("a.ttml", "<tt>" + "<div>" * 500, "nest more than"),
        ("a.xliff", "<!DOCTYPE x [<!ENTITY a 'aa'>]><xliff>&a;</xliff>", "declares entities"),
        ("a.json", '{\n"segments": [', "not JSON"),
        ("a.json", '{\n"rows": []\n}', "no `segments`"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_name(fix, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        fix(name, content, "feminine")

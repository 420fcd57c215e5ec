import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from sayso.errors import InputError


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def test_only_the_wrong_cells_change_and_keep_their_formats(fix):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Estoy solo."])
    sheet = workbook.create_sheet("Episode 1")
    rich = CellRichText("Soy un ", TextBlock(InlineFont(b=True), "médico"), " & más.")
    rows = [["Season one"], [], [None, " Translation ", "Speaker", "Source", "draft"]]
    rows += [[None, "Estoy solo.", 1, None, "Estoy solo."], [None, "Estoy solo.", 2], [], [None, rich, 1]]
    for row in [*rows, [None, "Estaba perdido.", 1, "I was lost.", "=1+1"], [None, "=E4", 1]]:
        sheet.append(row)
    sheet["B4"].font = Font(italic=True)
    fixed = fix("a.xlsx", data := saved(workbook), "1=feminine")

    assert list(fixed.problems) == [9]
    assert fixed.checked[0][0].id == "Episode 1!B4"
    assert [name for name, content in parts(fixed.data).items() if content != parts(data)[name]] == [
        "xl/worksheets/sheet2.xml"
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(fixed.data), rich_text=True)["Episode 1"]
    assert [str(sheet[cell].value) for cell in ("B4", "E4", "B5", "B7", "B8", "E8")] == [
        "Estoy sola.", "Estoy solo.", "Estoy solo.", "Soy una médica & más.", "Estaba perdida.", "=1+1",
    ]  # fmt: skip
    assert (sheet["B4"].font.italic, sheet["B7"].value[1].text, sheet["B7"].value[1].font.b) == (
        True,
        "médica",
        True,
    )
    assert fix("a.xlsx", fixed.data, "1=feminine").data == fixed.data


def test_a_workbook_with_no_translations_says_so(fix):
    with pytest.raises(InputError, match="no sheet has a header row that names a column `translation`"):
        fix("a.xlsx", saved(openpyxl.Workbook()))

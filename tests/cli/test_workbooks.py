import datetime
import resource
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from cribscore.cli.sheets import workbook

HANDS = [["Who", "Hand", "Cut"], ["=1+1", "5♥ 5♦ 5♣ J♠", "5♠"], [0.5, "4-5-6-7", 8]]


def save(name, **tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
        for cell in tab["A"]:
            cell.data_type = "s" if isinstance(cell.value, str) else cell.data_type
    book.save(name)


def test_numbers_are_numbers_and_text_is_text(command):
    save("in.xlsx", notes=[["nothing"]], hands=HANDS)
    assert command("score --csv in.xlsx --output out.xlsx").status == 0
    tab = load_workbook("out.xlsx").active
    assert [row[:4] for row in tab.values][1:] == [(*HANDS[1], 29), (*HANDS[2], 9)]
    assert tab["A2"].data_type == "s"
    assert command("score --csv in.xlsx").out.splitlines()[1].startswith("'=1+1,5♥ 5♦ 5♣ J♠,5♠,29")


def test_from_csv(command):
    Path("in.csv").write_text("id,n,hand,dealer,throw\n007,1.5,5 5 6 7 J K,yes,56\n")
    assert command("discard --csv in.csv --output out.xlsx").status == 0
    row = list(load_workbook("out.xlsx").active.values)[1]
    assert row[:7] == ("007", 1.5, "5 5 6 7 J K", "yes", "56", "5 5 6 7", "J K")
    assert all(isinstance(number, float) for number in row[7:])


def test_tabs(command):
    save("in.xlsx", May=HANDS, June=HANDS[:2])
    assert "--sheet: 'May' or 'June'" in command("score --csv in.xlsx").err
    assert len(command("score --csv in.xlsx --sheet june").out.splitlines()) == 2
    assert "has no tab 'July'" in command("score --csv in.xlsx --sheet July").err


@pytest.mark.parametrize("output", ["in.xlsx", "other.xlsx"])
def test_no_workbook_of_the_users_is_replaced(command, output):
    save("in.xlsx", hands=HANDS)
    save("other.xlsx", hands=HANDS)
    before = Path(output).read_bytes()
    assert command(f"score --csv in.xlsx --output {output}").status == 2
    assert Path(output).read_bytes() == before


def test_a_hand_that_became_a_date(command):
    save("in.xlsx", hands=[["hand", "cut"], [datetime.date(2007, 5, 6), 8]])
    assert (
        "line 2, column 'hand': '2007-05-06 00:00:00' is a date"
        in command("score --csv in.xlsx").err
    )


def test_too_large_or_broken(command, monkeypatch):
    with zipfile.ZipFile("in.xlsx", "w") as file:
        file.writestr("a.txt", "x" * 1000)
    assert "not a whole .xlsx workbook" in command("score --csv in.xlsx").err
    monkeypatch.setattr(workbook, "LARGEST_UNPACKED", 999)
    assert "over the limit" in command("score --csv in.xlsx").err


FLUSH = "2S 4S 8S QS KH"  # 4 in the hand, and nothing in the crib.


def edit(name, change):
    book = load_workbook(name)
    change(book.worksheets[0])
    book.save(name)


def rewrite(name, old, new):
    """Changes a workbook's XML, to make it as another program writes it."""
    with zipfile.ZipFile(name) as file:
        parts = {part: file.read(part) for part in file.namelist()}
    assert any(old in content for content in parts.values())
    with zipfile.ZipFile(name, "w") as file:
        for part, content in parts.items():
            file.writestr(part, content.replace(old, new))


def points(result):
    assert result.status == 0, result.err
    rows = [line.split(",") for line in result.out.splitlines()]
    return [row[rows[0].index("points")] for row in rows[1:]]


@pytest.mark.parametrize("stored", [b"<v />", b"<v>0</v>"], ids=["openpyxl", "XlsxWriter"])
def test_a_formula_with_no_stored_value_is_no_blank(command, stored):
    save("in.xlsx", hands=[["hand", "crib", "note"], [FLUSH, "=1=1"], [FLUSH, "no", "=2+2"]])
    rewrite("in.xlsx", b"<v />", stored)
    err = command("score --csv in.xlsx").err
    assert "line 2, column 'crib': its formula has no stored value: open" in err
    result = command("score --csv in.xlsx --skip-bad")
    assert points(result) == ["", "4"]
    assert "taking 1 formula with no stored value as blank" in result.err


@pytest.mark.parametrize(
    ("kind", "value", "worth"), [(b"b", b"1", "0"), (b"n", b"0", "4"), (b"str", b"", "4")]
)
def test_a_formulas_stored_value_is_read(command, kind, value, worth):
    save("in.xlsx", hands=[["hand", "crib"], [FLUSH, "=X"]])
    rewrite("in.xlsx", b"><f>X</f><v />", b' t="%s"><f>X</f><v>%s</v>' % (kind, value))
    rewrite("in.xlsx", b'fullCalcOnLoad="1"', b"")
    assert points(command("score --csv in.xlsx")) == [worth]


@pytest.mark.parametrize("block", [7, 1 << 20])
def test_a_merged_cell_is_in_each_of_its_rows(command, monkeypatch, block):
    monkeypatch.setattr(workbook, "_BLOCK", block)
    save("in.xlsx", hands=[["hand", "crib"], [FLUSH, "yes"], [FLUSH], [FLUSH], [FLUSH]])
    edit("in.xlsx", lambda tab: tab.merge_cells("B2:B4"))
    assert points(command("score --csv in.xlsx")) == ["0", "0", "0", "4"]


@pytest.mark.parametrize("cell", ["A1048576", "XFD1", "XFD2"])
def test_a_style_on_an_empty_cell_is_nothing(command, cell):
    save("in.xlsx", hands=[["hand"], [FLUSH], [], [FLUSH]])
    plain = command("score --csv in.xlsx")
    edit("in.xlsx", lambda tab: setattr(tab[cell], "font", Font(bold=True)))
    assert command("score --csv in.xlsx") == plain
    assert len(plain.out.splitlines()) == 4


def test_a_hidden_tab_is_read_only_by_name(command):
    save("in.xlsx", old=HANDS, new=HANDS[:2], notes=[["nothing"]])
    edit("in.xlsx", lambda tab: setattr(tab, "sheet_state", "hidden"))
    result = command("score --csv in.xlsx")
    assert points(result) == ["29"]
    assert "reading the tab 'new', and not 'notes'" in result.err
    assert points(command("score --csv in.xlsx --sheet old")) == ["29", "9"]
    assert "one tab at a time" in command("score --csv in.xlsx --sheet old --sheet new").err


@pytest.mark.parametrize("note", ["a\uffffb", "a\vb", "#N/A"])
def test_any_text_comes_back_from_a_workbook(command, note):
    Path("in.csv").write_text(f"hand,note\n{FLUSH},{note}\n", "utf-8")
    assert command("score --csv in.csv --output out.xlsx --encoding utf-8").status == 0
    assert load_workbook("out.xlsx").active["B2"].data_type == "s"
    assert f"{FLUSH},{note},4," in command("score --csv out.xlsx").out


def test_a_line_break_as_excel_stores_it(command):
    save("in.xlsx", hands=[["hand"], ["5 5 5 J_x000D_\n5"]])
    assert '"5 5 5 J\r\n5",28,' in command("score --csv in.xlsx").out


def test_an_opendocument_file_is_named_as_one(command):
    with zipfile.ZipFile("in.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    assert "is an OpenDocument file" in command("score --csv in.ods").err


@pytest.mark.parametrize("rows", [1, 30, 2000])
def test_a_full_disk_is_one_line(tmp_path, rows):
    (tmp_path / "in.csv").write_text("hand\n" + f"{FLUSH}\n" * rows)
    done = subprocess.run(
        [sys.executable, "-B", "-m", "cribscore", "score", "--csv", "in.csv", "--output", "o.xlsx"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert done.stderr.splitlines()[1:] == ["cribscore: cannot write o.xlsx: File too large"]
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]

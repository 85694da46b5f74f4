import datetime
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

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

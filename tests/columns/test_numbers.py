import pytest

from cribscore.columns import whole_number_in


@pytest.mark.parametrize(
    "text", ["121", " 121 ", "+121", "121.", "121.00", "121,0", "1.21E+02", "1,21e2", "1210E-1"]
)
def test_a_whole_number_however_a_spreadsheet_writes_it(text):
    assert whole_number_in(text) == 121


@pytest.mark.parametrize(
    "text", ["", "121.5", "1.215E+02", "1_21", "12 1", "nan", "inf", "1E+999", "9" * 5000, "1.2.1"]
)
def test_what_is_no_whole_number(text):
    assert whole_number_in(text) is None

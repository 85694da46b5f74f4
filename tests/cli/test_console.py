import os
import subprocess
import sys


def test_a_letter_that_the_console_lacks_is_not_lost():
    command = [sys.executable, "-m", "cribscore", "pairings", "Łucja", "Ćucja", "--rounds", "1"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert rb"\u0141ucja" in printed
    assert rb"\u0106ucja" in printed

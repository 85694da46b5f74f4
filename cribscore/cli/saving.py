"""The file that a game at the terminal is saved to."""

import os
import shlex
import subprocess
from pathlib import Path

from cribscore.cli.files import read_record, require_writable, write_whole
from cribscore.cli.prompts import confirm, is_terminal
from cribscore.errors import CribbageError
from cribscore.game import Game, Match


class SaveFile:
    """Writes only over what it last saw there, so that it never destroys another game."""

    def __init__(self, path: Path) -> None:
        if os.path.exists(path) and not os.path.isfile(path):
            raise CribbageError(f"cannot keep a game in {path}: it is not a plain file")
        require_writable(path)
        self.path = path
        self.content = self._look()

    def save(self, game: Game | Match) -> None:
        if self._look() not in (self.content, b""):
            raise CribbageError(f"something else has changed {self.path}")
        record = game.to_json().encode()
        write_whole(self.path, record)
        self.content = record

    def _look(self) -> bytes:
        return read_record(self.path) if os.path.exists(self.path) else b""


def resume_command(path: Path) -> str:
    """Quoted for the shell, so that it can be pasted."""
    name = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["cribscore", "play", "--resume", name])


def start_saving(path: Path, game: Game | Match) -> SaveFile:
    """Save at once, so that a file that cannot be written is known before the game goes on."""
    file = SaveFile(path)
    if file.content and file.content != game.to_json().encode():
        question = f"{path} already exists. Replace it? [y/N] "
        if not (is_terminal() and confirm(question, if_ended=False)):
            raise CribbageError(f"{path} already exists: use --resume to go on, or another name")
    file.save(game)
    return file

"""The file that a game at the terminal is saved to."""

import os
from pathlib import Path

from cribscore.cli.files import read_record, write_whole
from cribscore.errors import CribbageError
from cribscore.game.game import Game


class SaveFile:
    """Writes only over what it last saw there, so that it never destroys another game."""

    def __init__(self, path: Path) -> None:
        if os.path.exists(path) and not os.path.isfile(path):
            raise CribbageError(f"cannot keep a game in {path}: it is not a plain file")
        self.path = path
        self.content = self._look()

    def save(self, game: Game) -> None:
        if self._look() not in (self.content, b""):
            raise CribbageError(f"something else has changed {self.path}")
        record = game.to_json().encode()
        write_whole(self.path, record)
        self.content = record

    def _look(self) -> bytes:
        return read_record(self.path) if os.path.exists(self.path) else b""

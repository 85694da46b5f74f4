"""Reading and writing the user's files."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from cribscore.errors import CribbageError, InvalidRecordError
from cribscore.game.documents import LARGEST_RECORD
from cribscore.game.game import Game


def read_record(path: Path) -> bytes:
    """No more of the file than it takes to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise CribbageError(f"cannot read {path}: {error.strerror}") from None


def load_game(path: Path, record: bytes) -> Game:
    try:
        return Game.from_json(record)
    except InvalidRecordError as error:
        raise InvalidRecordError(f"cannot open {path}: {error}") from None


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one whole."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe, which cannot be replaced.
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise CribbageError(f"cannot write {path}: {error.strerror}") from None


def _replace(path: Path, content: bytes) -> None:
    draft = path.parent / f".cribscore-{secrets.token_hex(4)}.tmp"
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

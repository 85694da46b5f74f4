"""Saves a game at the terminal after every move, so that no way of stopping loses it.

A game with no file of its own is kept in the user's state folder. For one that has a file, that
folder holds a note of where it is. Either way, the newest entry there is the game to resume.
"""

import os
import re
import secrets
import shlex
import sys
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_state_path

from cribscore.cli.files import load_record, read_record, require_writable, write_whole
from cribscore.cli.output import complain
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
        if self.has_changed():
            raise CribbageError(f"something else has changed {self.path}")
        record = game.to_json().encode()
        write_whole(self.path, record)
        self.content = record

    def has_changed(self) -> bool:
        return self._look() not in (self.content, b"")

    def _look(self) -> bytes:
        return read_record(self.path) if os.path.exists(self.path) else b""


class Saver:
    """Saves to a file or, if there is none or that fails, to the state folder.

    Attributes:
        path: Where the game now stands saved, or None if the last move could not be.
    """

    def __init__(self, file: SaveFile | None) -> None:
        self.path: Path | None = None
        self._spare = file if file and is_kept(file.path) else None
        self._file = None if self._spare else file

    def move_to(self, file: SaveFile) -> None:
        self._file = file

    def save(self, game: Game | Match) -> None:
        """A failure is reported and the game goes on. The last good record is still there."""
        self.path = None
        if self._file:
            try:
                self._file.save(game)
                self.path = self._file.path
            except CribbageError as error:
                complain(f"not saved: {error}. Type save FILE to save elsewhere")
        try:
            _state_folder().mkdir(parents=True, exist_ok=True)
            self._note(self.path) if self.path else self._keep(game)
        except (CribbageError, OSError) as error:
            if self.path is None:
                complain(f"not kept for --resume: {error}")

    def _note(self, path: Path) -> None:
        where = os.fsencode(path.resolve())
        (_state_folder() / f"{zlib.crc32(where):08x}.path").write_bytes(where)
        if self._spare:
            self._spare.path.unlink(missing_ok=True)
            self._spare = None

    def _keep(self, game: Game | Match) -> None:
        if self._spare is None or self._spare.has_changed():
            name = f"{time.strftime('%Y-%m-%d')}-{secrets.token_hex(3)}.json"
            self._spare = SaveFile(_state_folder() / name)
        self._spare.save(game)
        self.path = self._spare.path


def games_in_progress() -> Iterator[tuple[Path, CribbageError | None]]:
    """Each unfinished game's file, the latest first, with the reason if it cannot be opened.

    A note is cleared away only when its game has ended, since a missing file may come back.
    """
    entries = [*_state_folder().glob("*.json"), *_state_folder().glob("*.path")]
    for entry in sorted(entries, key=os.path.getmtime, reverse=True):
        is_a_note = entry.suffix == ".path"
        path = Path(os.fsdecode(entry.read_bytes())) if is_a_note else entry
        try:
            has_ended = load_record(path).winner is not None
        except CribbageError as error:
            yield path, error
            continue
        if not has_ended:
            yield path, None
        elif is_a_note:
            entry.unlink(missing_ok=True)


def game_to_resume() -> Path:
    """The latest game that opens. If a later one does not, the player is told."""
    passed_over = None
    for path, problem in games_in_progress():
        if problem is None:
            if passed_over:
                complain(f"{passed_over}. This is an earlier game")
            return path
        passed_over = passed_over or problem
    if passed_over:
        raise CribbageError(f"{passed_over}. There is no other unfinished game to resume")
    raise CribbageError("there is no unfinished game to resume")


def is_kept(path: Path) -> bool:
    return path.parent == _state_folder()


def _state_folder() -> Path:
    return user_state_path("cribscore", appauthor=False) / "games"


def resume_command(path: Path) -> str:
    """Quoted for the shell, so that it can be pasted."""
    name = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    if sys.platform != "win32":
        return f"cribscore play --resume {shlex.quote(name)}"
    is_plain = re.fullmatch(r"[\w.:/\\-]+", name)
    return f"cribscore play --resume {name}" if is_plain else f'cribscore play --resume "{name}"'


def start_saving(path: Path, game: Game | Match) -> SaveFile:
    """Save at once, so that a file that cannot be written is known before the game goes on."""
    file = SaveFile(path)
    if file.content and file.content != game.to_json().encode():
        question = f"{path} already exists. Replace it? [y/N] "
        if not (is_terminal() and confirm(question, if_ended=False)):
            raise CribbageError(f"{path} already exists: use --resume to go on, or another name")
    file.save(game)
    return file

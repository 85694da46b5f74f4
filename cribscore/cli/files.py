"""Reading and writing the user's files."""

import codecs
import glob
import os
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal, cast

from cribscore.cli.output import complain
from cribscore.cli.prompts import confirm, is_terminal
from cribscore.discard import OPPONENTS, Opponent
from cribscore.errors import CribbageError, InvalidRecordError, quote
from cribscore.game import LARGEST_RECORD, Game, Match
from cribscore.text import listed

_RECORD = re.compile(rb'"format"\s*:\s*"cribscore-(game|match)"')
_STALE_SECONDS = 3600
# For each kind of output, how it is written and the endings that say so.
_FORMATS = {
    "page": ("HTML", (".html", ".htm")),
    "chart": ("SVG", (".svg",)),
    "opponent": ("JSON", (".json",)),
    "sheet": ("CSV or an Excel workbook", (".csv", ".xlsx")),
}
# A file with one of these endings would be opened as something that it is not.
_KNOWN_ENDINGS = {
    *(ending for _, endings in _FORMATS.values() for ending in endings),
    *(".ods", ".fods", ".xls", ".xlsm", ".xlsb", ".numbers", ".parquet", ".gz", ".zip"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".eps", ".pdf"),
    *(".doc", ".docx", ".odt", ".rtf"),
}
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# Seconds between tries at replacing a file. On Windows, a virus scanner holds one for a moment.
_RETRIES = (0.05, 0.1, 0.2, 0.4, 0.8)


def expanded(paths: Sequence[Path]) -> list[Path]:
    """With patterns such as *.json replaced by what they match, as Windows's shells do not."""
    files: list[Path] = []
    for path in paths:
        pattern = str(path).replace("[", "[[]")
        matches = [] if os.path.exists(path) else sorted(glob.glob(pattern))
        files += map(Path, matches or [str(path)])
    return files


def read_record(path: Path) -> bytes:
    """No more of the file than it takes to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise CribbageError(f"cannot read {path}: {error.strerror}") from None


def load_record(path: Path) -> Game | Match:
    record = read_record(path)
    try:
        return (Match if record_kind(record) == "match" else Game).from_json(record)
    except InvalidRecordError as error:
        raise InvalidRecordError(f"cannot open {path}: {error}") from None


def load_text(path: Path, given: str | None = None) -> str:
    """A written game, in the encoding `given` by `--encoding`, or else the one found."""
    content = read_record(path)
    if len(content) > LARGEST_RECORD:
        raise CribbageError(f"{path} is over the limit of 1 MB")
    if kind := record_kind(content):
        raise CribbageError(f"{path} is a saved {kind}: use cribscore review")
    encoding = require_encoding(given or encoding_of(content), str(path))
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise CribbageError(f"{path} is not all {encoding}: give its --encoding") from None
    for remark in () if given else encoding_remarks(encoding, str(path)):
        complain(remark)
    return text.removeprefix("\ufeff")


def encoding_of(content: bytes) -> str | None:
    """None if it is not text in a usual encoding."""
    import chardet  # Here, so that other commands start without it.

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=LARGEST_RECORD)
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def require_encoding(encoding: str | None, name: str) -> str:
    if encoding is None:
        raise CribbageError(
            f"{name} is not plain text: save it as UTF-8, or a sheet as .xlsx or CSV, "
            "or give its --encoding"
        )
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise CribbageError(f"--encoding: there is none named {quote(encoding)}") from None
    return encoding


def encoding_remarks(found: str, name: str) -> list[str]:
    """The old Windows encodings cannot be told apart, so the one that is taken may be wrong."""
    remark = (
        f"reading {name} as Windows-1252, for western Europe. If its letters come out wrong, "
        "give its --encoding, such as cp1250 or cp1251"
    )
    return [remark] if codecs.lookup(found).name == "cp1252" else []


def load_opponent(who: str) -> Opponent | Literal["expert", "random"]:
    """For `--opponent`."""
    if who.lower() in OPPONENTS:
        return cast(Literal["expert", "random"], who.lower())
    if not os.path.exists(who):
        raise CribbageError(f"--opponent must be expert, random or a file, and there is no {who}")
    try:
        return Opponent.from_json(read_record(Path(who)))
    except InvalidRecordError as error:
        raise InvalidRecordError(f"cannot open {who}: {error}") from None


def write_output(path: Path, content: str, flag: str, kind: str, force: bool) -> None:
    claim_output(path, flag, kind, force)
    write_whole(path, content.encode())


def claim_output(path: Path | None, flag: str, kind: str, force: bool) -> None:
    """Refuses a name that says another format, and asks before anything would be replaced."""
    if path is None:
        return
    written_as, endings = _FORMATS[kind]
    if path.suffix.lower() in _KNOWN_ENDINGS.difference(endings):
        raise CribbageError(
            f"{flag} writes {written_as}, not {path.suffix}: "
            f"end the name in {listed(endings, 'or')}"
        )
    if force or not os.path.isfile(path) or not os.path.getsize(path):
        return
    saved = record_kind(read_record(path))
    problem = f"{path} is a saved {saved}" if saved else f"{path} already exists"
    if not (is_terminal() and confirm(f"{problem}. Replace it? [y/N] ", if_ended=False)):
        raise CribbageError(f"{problem}: give {flag} another name, or add --force")


def refuse_input(output: Path | None, inputs: Sequence[Path], flag: str) -> None:
    if output and output.resolve() in [path.resolve() for path in inputs]:
        raise CribbageError(f"{output} is one of the files read: give {flag} another name")


def record_kind(record: bytes) -> str | None:
    found = _RECORD.search(record.replace(b"\0", b""))
    return found[1].decode() if found else None


def require_writable(path: Path) -> None:
    """A file is replaced by renaming another, which its own permissions would not stop."""
    if os.path.isfile(path) and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise CribbageError(f"cannot write {path}: it is read-only")


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` in one step, so that a failure leaves the old one whole.

    If another program saves to `path` in the meantime, its work is left there.
    """
    require_writable(path)
    try:
        if path.exists() and not path.is_file():  # A device or a pipe, which cannot be replaced.
            with path.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        draft, stamp = _new_draft(target), _stamp(target)
        try:
            with draft.open("xb") as file:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target, stamp)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CribbageError(f"cannot write {path}: {error.strerror}") from None


def _stamp(path: Path) -> tuple[int, ...] | None:
    """What changes whenever a file is saved."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _replace(draft: Path, target: Path, stamp: tuple[int, ...] | None) -> None:
    for pause in (0, *_RETRIES):
        time.sleep(pause)
        if _stamp(target) not in (stamp, None):
            raise CribbageError(
                f"another program saved {target} while this command ran, so it was not replaced: "
                "run the command again"
            )
        with suppress(PermissionError):
            draft.replace(target)
            return
    raise CribbageError(f"cannot replace {target}: if another program has it open, close it")


def _new_draft(target: Path) -> Path:
    """A name for a draft. Those that a kill left, of this file or long ago, are cleared away."""
    stem = f".cribscore-{zlib.crc32(os.fsencode(target.name)):08x}-"
    for draft in target.parent.glob(".cribscore-*.tmp"):
        with suppress(OSError):
            if draft.name.startswith(stem) or time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                draft.unlink()
    return target.parent / f"{stem}{secrets.token_hex(4)}.tmp"

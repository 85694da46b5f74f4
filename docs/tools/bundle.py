"""Bundles the browser app, for any static host.

The app runs on Pyodide, which is Python for the browser. That and numpy are fetched once, with npm
and pip, into build/runtime.
"""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from cribscore.web.server import STATIC, app_files

ROOT = Path(__file__).parents[2]
RUNTIME = ROOT / "build" / "runtime"
PACKAGE = STATIC.parent.parent
PYODIDE = "pyodide-314.0.8.tgz"
NUMPY = "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
# For each file, the command that fetches it and its SHA-256.
PINNED = {
    PYODIDE: (
        ["npm", "pack", "--silent", "pyodide@314.0.8"],
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ),
    NUMPY: (
        [
            *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "numpy==2.6.0"),
            *("--only-binary=:all:", "--python-version=3.14"),
            "--platform=pyemscripten_2026_0_wasm32",
        ],
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
}
_PYODIDE_FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)
_NOT_IN_A_BROWSER = ("cli", "training", "static", "__pycache__")


def fetch_runtime() -> None:
    RUNTIME.mkdir(parents=True, exist_ok=True)
    for name, ((program, *arguments), _) in PINNED.items():
        if not (RUNTIME / name).exists():
            found = shutil.which(program) or sys.exit(f"fetching {name} needs {program}")
            subprocess.run([found, *arguments], cwd=RUNTIME, check=True)
        checked(name)


def has_runtime() -> bool:
    return all((RUNTIME / name).exists() for name in PINNED)


def checked(name: str) -> io.BytesIO:
    content = (RUNTIME / name).read_bytes()
    if hashlib.sha256(content).hexdigest() != PINNED[name][1]:
        sys.exit(f"{RUNTIME / name} is not the pinned file: delete it, and build again")
    return io.BytesIO(content)


def write_app(folder: Path) -> None:
    """The engine's files and the tables are named by their hashes, so each name has one content."""
    data = PACKAGE / "data"
    tables = {
        path.relative_to(data).as_posix(): path.read_bytes() for path in sorted(data.rglob("*.npz"))
    }
    files = app_files()
    config: dict[str, object] = {"transport": "pyodide", "manual": "../using-the-app/"}
    for kind, group in (("engine", _engine()), ("tables", tables)):
        addresses = {name: f"{kind}/{_hash(content)}/{name}" for name, content in group.items()}
        config[kind] = {
            name: {"address": addresses[name], "size": len(content)}
            for name, content in group.items()
        }
        files |= {addresses[name]: content for name, content in group.items()}
    files["config.json"] = json.dumps(config).encode()
    worker = files.pop("offline.js").decode()
    listing = json.dumps({name: _hash(content) for name, content in files.items()})
    build = _hash((worker + listing).encode())
    worker = worker.replace('BUILD = ""', f'BUILD = "{build}"')
    files["offline.js"] = worker.replace("HASHES = {}", f"HASHES = {listing}").encode()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _engine() -> dict[str, bytes]:
    """All that must load before the first answer, but for tables."""
    with tarfile.open(fileobj=checked(PYODIDE)) as archive:
        opened = {name: archive.extractfile(f"package/{name}") for name in _PYODIDE_FILES}
        files = {name: file.read() for name, file in opened.items() if file}
    with zipfile.ZipFile(checked(NUMPY)) as wheel:
        used = [n for n in wheel.namelist() if "/tests/" not in n and not n.endswith((".pyi", "/"))]
        files["numpy.zip"] = _zipped({name: wheel.read(name) for name in used})
    sources = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.suffix in (".py", ".css")
        and set(path.relative_to(PACKAGE).parts).isdisjoint(_NOT_IN_A_BROWSER)
    }
    files["cribscore.zip"] = _zipped(sources)
    # Many hosts give .mjs a type with which no browser will run it.
    return {name.replace(".mjs", ".js"): content for name, content in files.items()}


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no dates in it, so that the same files make the same build."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()

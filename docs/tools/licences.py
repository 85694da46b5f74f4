"""The licences of the other people's work that the built site holds."""

import sys
import sysconfig
import zipfile
from importlib.metadata import files
from pathlib import Path

from docs.tools import bundle

_SUMMARY = """This site holds these works by others. Each folder here has the licence of one.

pyodide: Python for browsers, under the Mozilla Public License 2.0. It is unchanged, and its
    source is at https://github.com/pyodide/pyodide
python: the interpreter and standard library within Pyodide
numpy: arrays, with the libraries that it includes
{theme}: the manual's theme, with its icons and scripts
mkdocstrings: the style of the API reference
"""


def write_licences(folder: Path, theme: str) -> None:
    texts = {"README.txt": _SUMMARY.format(theme=theme).encode()}
    for package in (theme, "mkdocstrings"):
        for path in (path for path in files(package) or () if path.stem == "LICENSE"):
            texts[f"{package}/{path.parent.name.lstrip('.')}-{path.name}"] = path.read_binary()
    with zipfile.ZipFile(bundle.checked(bundle.NUMPY)) as wheel:
        for name in wheel.namelist():
            if inner := name.partition(".dist-info/licenses/")[2]:
                texts[f"numpy/{inner}"] = wheel.read(name)
    texts["python/LICENSE.txt"] = _python_licence().read_bytes()
    # Pyodide's package has no copy of its licence. This one, which MkDocs needs, has the same.
    found = (path.read_binary() for path in files("pathspec") or () if "LICENSE" in path.name)
    mozilla = next((text for text in found if b"Mozilla Public License Version 2.0" in text), None)
    texts["pyodide/LICENSE.txt"] = mozilla or sys.exit("pathspec has no copy of Pyodide's licence")
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)


def _python_licence() -> Path:
    library = Path(sysconfig.get_path("stdlib"))
    return next(p for f in (library, library.parent) if (p := f / "LICENSE.txt").exists())

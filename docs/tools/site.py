"""Builds the manual, with the browser app in it: `python -m docs.tools.site [FOLDER]`."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from docs.tools import bundle
from docs.tools.licences import write_licences

ROOT = Path(__file__).parents[2]
_MANUAL = ROOT / "build" / "manual"  # The site_dir of mkdocs.yml.
_BUILDERS = {"mkdocs": "mkdocs-material", "zensical": "zensical"}  # With each one's theme.
# It lists a build's files, which are the only ones that the next build may delete.
_RECEIPT = "cribscore-build.json"


def build(folder: Path, builder: str = "mkdocs") -> None:
    """The folder is changed only once the new site is whole."""
    earlier = earlier_build(folder)
    bundle.fetch_runtime()
    shutil.rmtree(_MANUAL, ignore_errors=True)
    command = [sys.executable, "-m", builder, "build", "--strict", "--clean"]
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"{builder} could not build the manual, so {folder} is as it was")
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        shutil.copytree(_MANUAL, site, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
        bundle.write_app(site / "app")
        write_licences(site / "licences", _BUILDERS[builder])
        (site / _RECEIPT).write_text(json.dumps(sorted(_files_in(site))), "utf-8")
        for name in earlier:
            (folder / name).unlink()
        shutil.copytree(site, folder, dirs_exist_ok=True)


def earlier_build(folder: Path) -> set[str]:
    """Its files. A folder that holds any other is refused."""
    if folder.exists() and not folder.is_dir():
        sys.exit(f"{folder} is a file: name a folder")
    try:
        built = {_RECEIPT, *json.loads((folder / _RECEIPT).read_bytes())}
    except (OSError, ValueError, TypeError):
        built = set()
    files = _files_in(folder)
    if others := files - built:
        sys.exit(f"{folder} holds {min(others)}, which no build put there: name an empty folder")
    return files


def _files_in(folder: Path) -> set[str]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in found}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        prog="python -m docs.tools.site", description=__doc__.split(":")[0]
    )
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    parser.add_argument("--builder", choices=_BUILDERS, default="mkdocs")
    options = parser.parse_args()
    build(options.folder.resolve(), options.builder)

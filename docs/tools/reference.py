"""The first page of the API reference: every public name, in the order of the menu."""

import re
from pathlib import Path

import griffe

from docs.tools.linking import Linking

DOCS = Path(__file__).parents[1]
_OPENING = """---
search: { exclude: true }
---

# Python API

Here is every public name, grouped by task. A name with a dot is in that module of `cribscore`.
[Conventions and promises](conventions.md) says what they have in common, and
[Which function for a throw?](throws.md) compares those that rank discards.
"""


def load() -> griffe.Module:
    extensions = griffe.load_extensions("dataclasses", Linking())
    package = griffe.load("cribscore", search_paths=[DOCS.parent], extensions=extensions)
    assert isinstance(package, griffe.Module)
    return package


def index() -> str:
    package, lines = load(), [_OPENING.rstrip()]
    menu = (DOCS.parent / "mkdocs.yml").read_text("utf-8")
    for page in re.findall(r"^ +- api/(\S+)$", menu, re.MULTILINE):
        text = (DOCS / "api" / page).read_text("utf-8")
        if names := re.findall(r"^::: cribscore\.(\S+)$", text, re.MULTILINE):
            title = re.findall(r"^# (.*)$", text, re.MULTILINE)[0]
            lines += ["", f"## {title}", ""]
        for name in names:
            link = f"[`{name}`]({page}#cribscore.{name})"
            lines.append(f"- {link}: {_first_sentence(package[name].docstring.value)}")
    return "\n".join(lines) + "\n"


def _first_sentence(docstring: str) -> str:
    line = re.sub(
        r"\[([^]]*)\][(\[][^])]*[])]", r"\1", " ".join(docstring.split("\n\n")[0].split())
    )
    return re.split(r"(?<=\.) (?=[A-Z`])", line)[0]

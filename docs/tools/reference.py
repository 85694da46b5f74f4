"""The first page of the API reference: every public name, under the heading that it has."""

import re
from pathlib import Path

import griffe

from docs.tools.linking import Linking

DOCS = Path(__file__).parents[1]
_PAGES = ("scoring.md", "game.md", "strategy.md", "batch.md", "bots.md")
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
    for page in _PAGES:
        text = (DOCS / "api" / page).read_text("utf-8")
        for heading, name in re.findall(r"^(?:## (.*)|::: cribscore\.(\S+))$", text, re.MULTILINE):
            if heading:
                lines += ["", f"## {heading}", ""]
            else:
                link = f"[`{name}`]({page}#cribscore.{name})"
                lines.append(f"- {link}: {_first_sentence(package[name].docstring.value)}")
    return "\n".join(lines) + "\n"


def _first_sentence(docstring: str) -> str:
    line = re.sub(
        r"\[([^]]*)\][(\[][^])]*[])]", r"\1", " ".join(docstring.split("\n\n")[0].split())
    )
    return re.split(r"(?<=\.) (?=[A-Z`])", line)[0]

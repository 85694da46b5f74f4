"""Writes the guide's examples as scripts, for mypy: `python -m docs.tools.scripts FOLDER`."""

import doctest
import re
import sys
from pathlib import Path

DOCS = Path(__file__).parents[1]
_GUIDE = ("start.md", "scoring.md", "scorekeeper.md", "games.md", "recipes.md", "api/throws.md")


def script_from(page: str) -> str:
    """All its Python in order, without the examples that show an error."""
    parts = []
    for kind, block in re.findall(r"```(python|pycon)\n(.*?)```", page, re.DOTALL):
        examples = doctest.DocTestParser().get_examples(block)
        parts += [block] if kind == "python" else [e.source for e in examples if not e.exc_msg]
    return "".join(parts)


if __name__ == "__main__":
    for name in _GUIDE:
        script = script_from((DOCS / name).read_text("utf-8"))
        Path(sys.argv[1], f"guide_{Path(name).stem}.py").write_text(script, "utf-8")

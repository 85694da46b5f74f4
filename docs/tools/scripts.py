"""Writes the guide's examples as scripts, for mypy: `python -m docs.tools.scripts FOLDER`."""

import doctest
import re
import sys
from pathlib import Path

DOCS = Path(__file__).parents[1]
_GUIDE = ("start.md", "scoring.md", "scorekeeper.md", "games.md", "api/throws.md")


def script_from(page: str) -> str:
    """All its Python in order, without the examples that show an error."""
    parts = []
    for kind, block in re.findall(r"```(python|pycon)\n(.*?)```", page, re.DOTALL):
        examples = doctest.DocTestParser().get_examples(block)
        parts += [block] if kind == "python" else [e.source for e in examples if not e.exc_msg]
    return "".join(parts)


def scripts() -> dict[str, str]:
    """One for each page of the guide, and one for each recipe, since each is a whole program."""
    texts = {Path(name).stem: (DOCS / name).read_text("utf-8") for name in _GUIDE}
    recipes = (DOCS / "recipes.md").read_text("utf-8").split("\n## ")[1:]
    texts |= {f"recipe_{number}": recipe for number, recipe in enumerate(recipes, 1)}
    return {f"guide_{name}.py": script_from(text) for name, text in texts.items()}


if __name__ == "__main__":
    for name, script in scripts().items():
        Path(sys.argv[1], name).write_text(script, "utf-8")

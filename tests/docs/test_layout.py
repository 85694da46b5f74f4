"""Finds Markdown that has run together, which no builder complains of."""

import re

import pytest

from tests.helpers import ROOT

PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").rglob("*.md"))]
_NOT_PROSE = re.compile(r"\A---\n.*?\n---$|^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
_ITEM = re.compile(r"(-|\d+\.) ")


def faults(page):
    """The first line of each block that mixes two kinds of thing."""
    prose = re.sub(r"`[^`\n]*`", "code", _NOT_PROSE.sub("```", page))
    blocks = [block.split("\n") for block in re.split(r"\n\n+", prose.strip())]
    return [block[0] for block in blocks if not _is_one_thing(block)]


def _is_one_thing(lines):
    if any(re.match(r"#+ |code`", line) for line in lines):  # A heading, or a block of code.
        return len(lines) == 1
    if any("|" in line for line in lines):
        widths = {len(re.findall(r"(?<!\\)\|", line)) for line in lines}
        has_a_rule = len(lines) > 2 and re.fullmatch(r"[-|: ]+", lines[1])
        return has_a_rule and len(widths) == 1 and all(line.endswith("|") for line in lines)
    if any(map(_ITEM.match, lines)):
        return all(_ITEM.match(line) or line.startswith("  ") for line in lines)
    return not any(re.search(r" #+ [A-Z]", line) for line in lines)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_nothing_has_run_together(page):
    assert faults(page.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "page",
    [
        "Text.\n## A heading",
        "Text. ## A heading",
        "Text. 0.63 |\n| A row | 0.12 |",
        "| A | B |\n|---|---|\n| 1 | 2 |\nText.",
        "| A | B |\n|---|---|\n| 1 | 2 | 3 |",
        "- An item.\nText.",
        "Text.\n- An item.",
        "Text.\n```text\ncode\n```",
    ],
)
def test_each_kind_of_fault_is_found(page):
    assert faults(page)

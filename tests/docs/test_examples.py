"""Runs every example in the README, the docs and the docstrings."""

import ast
import doctest
import importlib
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import griffe
import pytest
from sybil import Sybil
from sybil.parsers.markdown import CodeBlockParser, PythonCodeBlockParser
from sybil.parsers.rest import DocTestParser

import cribscore
from cribscore.cards.parse import read_tokens
from cribscore.cli import build_parser
from docs.tools import figures, reference
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SLOW_PAGES = {"checking", "duels", "learning", "position", "studies"}
SOURCES = [p for p in sorted((ROOT / "cribscore").rglob("*.py")) if ">>>" in p.read_text("utf-8")]
MODULES = ("arena", "batch", "bots", "club", "report", "strategy", "svg")
EXTRAS = {"import pandas": "pandas", "from dask": "distributed", "CribbageEnv()": "pettingzoo"}


def require_extras(text):
    for words, module in EXTRAS.items():
        if words in text:
            pytest.importorskip(module)


def run_console(example):
    command, _, shown = example.parsed.partition("\n")
    prompt, program, *arguments = shlex.split(command)
    assert prompt == "$"
    environment = {name: value for name, value in os.environ.items() if name != "FORCE_COLOR"}
    printed = subprocess.check_output(
        [sys.executable, "-m", program, *arguments], input="", text=True, env=environment
    )
    assert [line.rstrip() for line in printed.strip().splitlines()] == shown.strip().splitlines()


def save_file(example):
    """Its first line names it, and the page's next example uses it."""
    name = example.parsed.split()[1]
    assert name in example.document.text[example.end :]
    if name.endswith(".js") and not shutil.which("node"):
        pytest.skip("there is no node on the PATH")
    Path(name).write_text(example.parsed, "utf-8")


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.slow] * (page.stem in SLOW_PAGES)) for page in PAGES],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_page(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    # Shell blocks set the project up, so .ci/run runs them. Any other kind would go untested.
    kinds = re.findall(r"^ *```(\w*)\n.*?^ *```$", text, re.MULTILINE | re.DOTALL)
    assert set(kinds) <= {
        "python",
        "pycon",
        "console",
        "js",
        "text",
        *(["sh"] if page.name == "README.md" else []),
    }
    require_extras(text)
    for sample in (ROOT / "docs" / "sample-game.json", *(ROOT / "docs").glob("*.csv")):
        shutil.copy(sample, tmp_path)
    monkeypatch.chdir(tmp_path)
    parsers = [PythonCodeBlockParser(), DocTestParser(), CodeBlockParser("console", run_console)]
    parsers += [CodeBlockParser(kind, save_file) for kind in ("js", "text")]
    examples = list(Sybil(parsers).parse(page).examples())
    assert len(examples) >= len(kinds) - kinds.count("sh")
    for example in examples:
        example.evaluate()


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: str(source.relative_to(ROOT)))
def test_docstrings(source):
    text = source.read_text("utf-8")
    require_extras(text)
    names = {name: getattr(cribscore, name) for name in (*cribscore.__all__, *MODULES)}
    runner = doctest.DocTestRunner()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Constant) and ">>> " in str(node.value):
            scope = names | {"cribscore": cribscore}
            runner.run(
                doctest.DocTestParser().get_doctest(node.value, scope, "", source, node.lineno)
            )
    assert (runner.failures, runner.tries) == (0, text.count(">>> "))


@pytest.mark.parametrize("module", ["cribscore", *(f"cribscore.{m}" for m in (*MODULES, "env"))])
def test_every_public_name_is_in_the_reference_with_an_example(module):
    if module.endswith("env"):
        pytest.importorskip("pettingzoo")
    reference = "".join(page.read_text("utf-8") for page in PAGES)
    imported = importlib.import_module(module)
    listed = re.findall(rf"#{module}\.(\w+)\): \S", (ROOT / "docs/api/index.md").read_text("utf-8"))
    assert sorted(listed) == sorted(imported.__all__)
    assert sorted(re.findall(rf"::: {module}\.(\w+)\n", reference)) == sorted(imported.__all__)
    for name in imported.__all__:
        value = getattr(imported, name)
        # An alias or a constant is described in the source, and has no docstring of its own.
        if inspect.isclass(value) or inspect.isfunction(value):
            assert ">>> " in value.__doc__, name


def test_every_type_in_a_signature_can_be_imported():
    package = reference.load()
    modules = [package, *(package[name] for name in (*MODULES, "env"))]
    public = [module[str(name)] for module in modules for name in module.exports]
    members = [member for whole in public for member in whole.members.values()]
    named = set()
    for part in public + [m for m in members if m.name == "__init__" or m.name[0] != "_"]:
        shown = [part.annotation] if part.is_attribute else []
        if part.is_function:
            shown = [part.returns, *(e for p in part.parameters for e in (p.annotation, p.default))]
        for expression in filter(lambda e: isinstance(e, griffe.Expr), shown):
            words = expression.iterate(flat=True)
            named |= {(w.name, w.canonical_path) for w in words if isinstance(w, griffe.ExprName)}
    ours = {name for name, path in named if path.startswith("cribscore.")}
    assert {"Cards", "View"} < ours <= {part.name for part in public}
    assert "cast" not in dict(named)


def test_the_manual_lists_every_command_and_names_no_flag_that_is_gone():
    commands = build_parser()._subparsers._group_actions[0].choices
    page = (ROOT / "docs" / "command.md").read_text("utf-8")
    assert sorted(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE)) == sorted(commands)
    actions = [action for parser in commands.values() for action in parser._actions]
    assert all(action.help for action in actions)
    named = {flag for page in PAGES for flag in re.findall(r"`(--[\w-]+)", page.read_text("utf-8"))}
    assert named - {flag for action in actions for flag in action.option_strings} == {"--builder"}


def test_the_notation_tables():
    page = (ROOT / "docs" / "notation.md").read_text("utf-8")
    read, refused = page.split("## Hands, deals")[0], page.split("## What is refused")[1]
    meanings = re.findall(r"^\| `(.*)` \| (.*) \|$", read.split("| You can write")[1], re.MULTILINE)
    texts = re.findall(r"^\| `(.*?)` \|", refused, re.MULTILINE)
    assert min(len(meanings), len(texts)) > 3
    for text, meaning in meanings:
        assert ", ".join(map(str, read_tokens(text))) == meaning
    for text in texts:
        with pytest.raises(cribscore.InvalidCardError):
            cribscore.fifteens(text)


@pytest.mark.slow
def test_generated_files_are_current():
    for name, content in figures.generate().items():
        assert (figures.DOCS / name).read_text("utf-8") == content, (
            "run python -m docs.tools.figures"
        )

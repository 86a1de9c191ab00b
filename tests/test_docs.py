"""The manual names all of the public surface, and its examples run."""

import re

import pytest
import typer.main

from goalgraph.cli.entry import app
from goalgraph.nodes.operations import OPERATIONS
from support import ROOT

PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
MANUAL = "\n".join(PAGES.values())


def commands(command, path="goalgraph"):
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def test_every_command_flag_operation_and_setting_is_documented():
    settings = re.findall(r"GOALGRAPH_[A-Z_]+", (ROOT / "domain/settings.py").read_text("utf-8"))
    names = {*OPERATIONS, *settings}
    for path, command in commands(typer.main.get_command(app)):
        names.add(path)
        names.update(o for param in command.params for o in param.opts if o.startswith("--"))
    assert {name for name in names if name not in MANUAL} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", PAGES[page], flags=re.DOTALL)
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_python_examples_run(judge):
    examples = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs/python.md"], re.DOTALL)
    assert examples
    exec("\n".join(examples), {"__name__": "examples"})

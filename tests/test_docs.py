"""The manual's examples run, and what it links to and cites is there."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from flyer_agents import train

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)
NOT_EXAMPLES = {"benchmarks.md", "service.md"}
"""Their commands take minutes, or never end."""


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


def commands(kind, code):
    """A `text` block only shows commands: they take minutes, or need files of the reader's own."""
    lines = [] if kind == "text" else code.splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("flyer ")]


def has_examples(name):
    return any(kind == "python" or commands(kind, code) for kind, _, code in BLOCK.findall(text_of(name)))


@pytest.mark.parametrize("name", [name for name in PAGES if has_examples(name) and name not in NOT_EXAMPLES])
def test_the_examples_run(name, flyer, tmp_path, monkeypatch):
    monkeypatch.setattr("flyer_agents.grading.GAMES_AFTER_A_STAGE", 4)
    monkeypatch.setattr("flyer_agents.grading.GAMES_AT_THE_END", 4)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    if " runs/ppo" in text_of(name):
        train({"algo": "mmd", "steps": 1}, "runs/ppo")
    names = {}
    for kind, title, code in BLOCK.findall(text_of(name)):
        if title:
            Path(title).write_text(code, encoding="utf-8")
        elif kind == "python":
            exec(code, names)
        for arguments in commands(kind, code):
            assert flyer(*arguments)


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(name)):
        target = PAGES[name].parent / (path or name)
        assert target.exists(), path
        if heading:
            titles = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8"))
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_every_cited_test_exists():
    code = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "tests").rglob("test_*.py"))
    cited = {test for name in PAGES for test in re.findall(r"`(test_\w+)`", text_of(name))}
    assert cited - set(re.findall(r"def (test_\w+)", code)) == set()


def test_the_generated_tables_are_fresh():
    regenerated = runpy.run_path(str(ROOT / "scripts" / "generate_docs.py"))["regenerated"]
    assert [name for name in PAGES if regenerated(text_of(name)) != text_of(name)] == [], "run make docs"

"""The `flyer` command, run in this process and in a scratch folder."""

import json

import pytest

from flyer_app.cli import main

AWKWARD_NAME = "=Ястреб <b>[red]x[/red]</b> :smile: {{7}}"


class Command:
    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, *arguments):
        status, printed = main(list(map(str, arguments))), self.capsys.readouterr()
        assert status == 0, printed.err
        return printed.out

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def refusal(self, *arguments):
        status, printed = main(list(map(str, arguments))), self.capsys.readouterr()
        assert (status, printed.out, printed.err.count("\n")) == (2, "", 1), printed
        return printed.err


@pytest.fixture
def flyer(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)


@pytest.fixture
def awkward(tmp_path):
    """A datasheet whose name looks like a formula, markup and a template."""
    (sheet := tmp_path / "awkward.json").write_text(json.dumps({"based_on": "stormhawk", "name": AWKWARD_NAME}))
    return sheet

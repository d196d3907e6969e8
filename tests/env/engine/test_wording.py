"""Every event that a game's source can emit has words in that game."""

import ast
import inspect
import re
import sys
from functools import cache

import pytest

from flyer_env.registry import GAMES, make_game


def codes_in(node):
    if isinstance(node, ast.IfExp):
        return codes_in(node.body) + codes_in(node.orelse)
    assert isinstance(node, ast.Constant), f"line {node.lineno}: an event's code is written out"
    return [node.value]


@cache
def read(module):
    """The events that it emits, with their facts' names, and the modules that it imports."""
    events, imported = [], []
    for node in ast.walk(ast.parse(inspect.getsource(sys.modules[module]))):
        if isinstance(node, ast.ImportFrom):
            imported += [node.module, *(f"{node.module}.{each.name}" for each in node.names)]
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "emit":
            events += [(code, {each.arg for each in node.keywords}) for code in codes_in(node.args[0])]
    return events, [name for name in imported if name.startswith("flyer_env.") and name in sys.modules]


@pytest.mark.parametrize("name", GAMES)
def test_every_event_has_words_that_use_only_its_facts(name):
    game, faults = make_game(name), []
    modules = [type(game).__module__]
    for module in modules:
        events, imported = read(module)
        modules += sorted(set(imported) - set(modules))
        for code, facts in events:
            words = game.wording.get(code)
            used = set(re.findall(r"{(\w+)", words)) if isinstance(words, str) else set()
            unknown = used - facts - set(game.named({}))
            if words is None or (unknown and None not in facts):
                faults.append((module, code, unknown))
    assert faults == []
    assert sum(len(read(module)[0]) for module in modules) > 10

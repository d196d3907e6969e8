"""The Dogfight's values against those of an independent solver, which leaves out the elective rules."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import flyer_env
from tests.env.combat.trials import without_electives

REFERENCE = json.loads((Path(__file__).parents[2] / "data" / "dogfight-reference.json").read_text())
POSITION = ("distance", "attacker_turn", "defender_turn", "jinking")


FLYERS = {name: without_electives(name) for name in flyer_env.roster_ids()}


def figures(attacker, defender, **options):
    attacker, defender = FLYERS[attacker], FLYERS[defender]
    baselines = (flyer_env.exploitability(agent, attacker, defender, **options) for agent in ("uniform", "blind"))
    return [flyer_env.solve(attacker, defender, **options).value, *baselines]


def test_the_reference_covers_the_roster():
    assert sorted(tuple(row[:2]) for row in REFERENCE["matchups"]) == sorted(product(flyer_env.roster_ids(), repeat=2))


@pytest.mark.parametrize("flyer", flyer_env.roster_ids())
def test_every_matchup_has_its_value_and_its_baselines(flyer):
    for attacker, defender, *expected in REFERENCE["matchups"]:
        if attacker == flyer:
            assert figures(attacker, defender) == approx(expected, abs=1e-9), defender


def test_options_change_the_figures_as_in_the_reference():
    for attacker, defender, options, *expected in REFERENCE["with_options"]:
        assert figures(attacker, defender, **options) == approx(expected, abs=1e-9), (attacker, defender, options)


def test_attack_tables_agree_cell_by_cell():
    for attacker, defender, position, matrix in REFERENCE["attack_tables"]:
        solution = flyer_env.solve(FLYERS[attacker], FLYERS[defender])
        state = {"phase": "attack", **dict(zip(POSITION, position, strict=True))}
        found = solution.table(solution.graph.find(state)).matrix
        assert found == approx(np.array(matrix), abs=1e-9), (attacker, defender, state)

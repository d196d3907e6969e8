import ast
import json
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from flyer_env.datasheets import Weapon
from flyer_env.dice import RandomDice, RecordedDice, Tape, odds_of
from flyer_env.engine.batch import Battles, Player, Task
from flyer_env.engine.generator import SeededDice
from flyer_env.engine.narration import DICE
from flyer_env.envs.scoring import first_seat_score
from flyer_env.errors import InputError
from flyer_env.games import altitude, attack_run, skirmish
from flyer_env.games.skirmish.actions import Decision
from flyer_env.games.skirmish.aiming import (
    Accuracy,
    Scatter,
    Sighting,
    direct_hits,
    drift,
    is_area,
    marker_hits,
    mean_hits,
)
from flyer_env.games.skirmish.profiles import lines_of
from flyer_env.games.skirmish.terrain import ground_at
from flyer_env.opponents.saved import SavedAgent
from flyer_env.planning.advice import advice_on
from flyer_env.rules.geometry import Point, distance
from flyer_env.rules.hitting import SURE, Aim
from tests.env.games.observed import changed, played_states, unobserved
from tests.env.games.skirmish.table import Table, gun, vehicle
from tests.env.games.skirmish.varied import varied

BUILD = {"attack-run": attack_run.build, "altitude": altitude.build}
RELEASED = Path(__file__).parents[3] / "data" / "released"
both = pytest.mark.parametrize("name", BUILD)


def choice(game, state, rng):
    """Half sensible and half random, which reaches more of the rules than either."""
    return tuple(
        rng.choice(list(game.scripted(state, seat) if rng.random() < 0.5 else state.options[seat])) for seat in (0, 1)
    )


def states_of(game, dice, seed=0):
    state, rng = game.start(), random.Random(seed)
    yield state
    while not state.over:
        yield (state := game.advance(state, choice(game, state, rng), dice))


@both
def test_the_released_agent_chooses_as_it_did_from_the_same_view(name):
    game = BUILD[name](RELEASED / name / "scenario.yaml")
    saved, old = SavedAgent.load(RELEASED / name / "agent.safetensors"), game.released()
    agent, compared = saved.playing(game), 0
    for state in played_states(game, 0):
        seat = int(state.decides(1))
        seen, legal = dict(zip(game.inputs, game.observe(state, seat), strict=True)), game.mask(state, seat)
        known = [game.actions[action] for action in state.options[seat] if game.actions[action] in old.actions]
        if len(known) == legal.sum() > 1 and any(seen[each] for each in old.inputs if each.startswith("decision")):
            [then] = saved.network(np.float32([[seen[each] for each in old.inputs]]), np.isin([old.actions], known))
            assert list(agent.mix(state, seat).values()) == pytest.approx(
                [then[old.actions.index(each)] for each in known], abs=1e-5
            )
            compared += 1
    assert compared > 10


@both
def test_the_first_inputs_mean_what_they_did_in_the_release(name):
    game = BUILD[name](RELEASED / name / "scenario.yaml")
    seen = dict(zip(game.inputs, game.observe(game.start(), 1), strict=True))
    released = json.loads((RELEASED / name / "first-observation.json").read_text())
    differ = {
        each for each, then in zip(game.released().inputs, released, strict=True) if abs(seen[each] - then) > 1e-4
    }
    assert differ == {
        each for each in differ if each.rpartition(".")[2] in ("high", "run", "speed")
    }  # fliers start faster


def can_matter(state, number, name):
    if number is None:
        aiming = Decision.SPLIT, Decision.RELEASE, Decision.REROLL
        phases = {"marker": aiming[2:], "now.other": aiming, "second": aiming[:1], "third": ()}
        return state.now.phase in phases.get(name, [state.now.phase])
    unit = state.units[number]
    return unit.life > 0 and (unit.on_table or name != "origin") and (unit.turned or name != "corner")


@both
def test_every_field_of_a_state_that_can_matter_changes_the_observation(name):
    games = [varied(name, seed, hints=False) for seed in range(6)] + BUILD[name]("random:0-3", hints=False)
    missed, constant = unobserved(games, can_matter)
    assert not missed
    # What these games never varied where it matters is set by hand.
    game = BUILD[name]("random:0", hints=False)
    state = next(state for state in played_states(game, 0) if state.now.unit >= 0)
    state.agenda[-1] = state.now._replace(phase=Decision.REROLL, other=0)
    values = {"marker": Point(3.0, 2.0), "corner": Point(3.0, 2.0)}
    state.marker, state.units[0].turned = state.units[0].at, "corner" in constant
    for field in constant - {"turned", "corner", "hidden"} if name == "attack-run" else constant:
        number = 0 if hasattr(state.units[0], field) else None
        value = values.get(field, 1 if number is None else not getattr(state.units[0], field))
        after = changed(state, (number, field), value)
        assert not np.array_equal(game.observe(state, 0), game.observe(after, 0)), field


@both
def test_random_battles_end_and_no_models_overlap(name):
    for seed, game in enumerate(BUILD[name]("random:0-5", hints=False)):
        for steps, state in enumerate(played_states(game, seed)):
            assert steps < 2000
            terrain, profiles = state.tables.terrain, state.tables.profiles
            placed = [n for n, unit in enumerate(state.units) if unit.life and unit.level >= 0 and n != state.now.unit]
            heights = {n: state.units[n].level or -ground_at(terrain, state.units[n].at).storeys for n in placed}
            for one, other in combinations(placed, 2):
                apart = distance(state.units[one].at, state.units[other].at) + 1e-3
                assert heights[one] != heights[other] or apart >= profiles[one].radius + profiles[other].radius


@both
def test_scripted_beats_uniform_from_both_seats_in_roughly_even_battles(name):
    games = BUILD[name]("held-out")
    even = first_seat_score(games, ("scripted", "scripted"), 600, 0).mean_payoff
    assert abs(even) < 0.15
    assert first_seat_score(games, ("scripted", "uniform"), 600, 0).mean_payoff > even + 0.15
    assert first_seat_score(games, ("uniform", "scripted"), 600, 0).mean_payoff < even - 0.15


def assert_compiled_is_plain(game, seed):
    battles, slots, seats = Battles([game.start()], 1), np.zeros(1, np.int64), np.array([[0, 1]], np.int8)
    seen, masks = np.ones((1, 2, game.observation_size), np.float32), np.ones((1, 2, len(game.actions)), np.int8)
    battles.stock.seeds[0], given = seed, np.zeros((1, 2), np.int64)
    state, dice, rng = game.start(), SeededDice(seed=seed), random.Random(seed)
    while not state.over:
        scripted = battles.stock.players[0] = Player.SCRIPTED * rng.randrange(2)
        actions = tuple(rng.choice(list(game.scripted(state, n) if scripted else state.options[n])) for n in (0, 1))
        state, given[0] = game.advance(state, actions, dice), actions
        battles.run(Task.ADVANCE + Task.SHOW + Task.SHOW_WAITING, slots, given, seats, seen, masks)
        assert battles.state(0) == state
        for seat in (0, 1):
            assert np.array_equal(seen[0, seat], game.observe(state, seat))
            assert np.array_equal(masks[0, seat], game.mask(state, seat))
    assert battles.stock.payoffs[0] == game.payoff(state)


@both
def test_plain_and_compiled_play_are_identical(name):
    for seed in range(5):
        assert_compiled_is_plain(varied(name, seed, hints=seed > 0), seed)


def test_the_most_heavily_armed_forces_fit_a_kernel():
    guns = [gun(strength=5, count=count, arc="turret") for count in (4,) * 8 + (2,) * 4]
    stores = dict.fromkeys(("rockets", "bombs", "heavy_bombs", "smart_bombs", "smart_heavy_bombs"), 6)
    flyers, ground = [vehicle(*guns, **stores)] * 10, [vehicle(*guns, armour="14/14/14", x=36, y=24)] * 10
    game = attack_run.build({"flyers": flyers, "ground": ground, "turns": 2})
    assert sum(Table(game).weapons(0)) == 70
    assert_compiled_is_plain(game, 1)


@both
def test_without_hints_the_observation_ends_before_them(name):
    full, short = BUILD[name](), BUILD[name](hints=False)
    assert [field.name for field in full.fields[len(short.fields) :]] == ["stakes", "options"]
    for state in states_of(full, RandomDice(1)):
        without = short.parse_state(full.public_state(state))
        assert np.array_equal(short.observe(without, 0), full.observe(state, 0)[: short.observation_size])
        assert short.scripted(without, 0) == full.scripted(state, 0)


@pytest.mark.parametrize("module", [attack_run, altitude])
def test_the_events_that_the_rules_emit_are_those_that_have_wording(module):
    files = [file for package in (module, skirmish) for file in Path(package.__file__).parent.glob("*.py")]
    calls = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))) if type(node) is ast.Call]
    codes = [node for call in calls if getattr(call.func, "attr", "") == "emit" for node in ast.walk(call.args[0])]
    emitted = {node.value for node in codes if type(node) is ast.Constant and type(node.value) is str}
    assert emitted == set(module.build().wording) - set(DICE)


@both
def test_varied_games_are_narrated_and_their_states_read_back(name):
    for seed in range(3):
        game, dice = varied(name, seed), RecordedDice(RandomDice(seed))
        for state in states_of(game, dice, seed):
            assert len(game.briefing(state, 0)) == state.decides(0) * (len(state.units) + 1)
            assert game.parse_state(json.loads(json.dumps(game.public_state(state)))) == state
        assert game.narrate(dice.events)[-1].startswith("The game is over.")


@pytest.mark.parametrize(
    ("name", "part", "change", "fault"),
    [
        ("attack-run", None, {"turn": 7}, "turn"),
        ("attack-run", None, {"ground_fire": -1}, "ground_fire"),
        ("attack-run", None, {"line": 1}, "line"),
        ("attack-run", None, {"agenda": [{"phase": "flak", "seat": "ground", "unit": 4}]}, "agenda"),
        ("attack-run", None, {"agenda": [{"phase": "runs", "seat": "air"}] * 2}, "agenda"),
        ("attack-run", "agenda", {"phase": "flak"}, "agenda"),
        ("attack-run", "agenda", {"phase": "release", "other": 0}, "agenda"),
        ("attack-run", "agenda", {"phase": "take_off"}, "nothing to decide"),
        ("attack-run", "agenda", {"unit": None}, "agenda"),
        ("attack-run", "units", {"life": 2}, "life"),
        ("attack-run", "units", {"life": 0}, "no life"),
        ("attack-run", "units", {"weapons": [1, 1, 5]}, "weapons"),
        ("attack-run", "units", {"x": 73}, "on the table"),
        ("attack-run", "units", {"place": "ground"}, "place"),
        ("attack-run", "units", {"place": "aboard", "carrier": 1}, "aboard"),
        ("altitude", None, {"agenda": [{"phase": "movement"}]}, "agenda"),
        ("altitude", "agenda", {"seat": "second"}, "agenda"),
        ("altitude", "units", {"heading": -1}, "heading"),
        ("altitude", "units", {"foe": 3}, "foe"),
        ("altitude", "units", {"speed": 73}, "speed"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(name, part, change, fault):
    game = BUILD[name]()
    public = game.public_state(game.advance(game.start(), (game.wait, game.wait), Tape([6, 6])))
    game.parse_state(public)
    (public[part][0] if part else public).update(change)
    with pytest.raises(InputError, match=fault):
        game.parse_state(public)


@pytest.mark.parametrize("divisor", [1, 2, 3])
@pytest.mark.parametrize(
    ("rules", "shots", "weapons", "accuracy"),
    [
        ((), 1, 1, Accuracy(Aim(6))),
        ((), 2, 2, Accuracy(Aim(4, 4, 3))),
        ((), "D3+1", 1, Accuracy(Aim(6), Scatter.TWO_DICE, confirm=4)),
        (("template",), 1, 2, Accuracy()),
        (("blast",), "D3", 2, Accuracy(SURE, Scatter.HIGHER_DIE, rerolls=True)),
        (("blast",), 2, 2, Accuracy(Aim(5), 1, dud=True)),
        (("bomb",), 1, 3, Accuracy(Aim(6), 2, confirm=4)),
    ],
)
def test_mean_hits_are_those_of_the_dice(rules, shots, weapons, accuracy, divisor):
    [line], radius, models = lines_of([Weapon.load(gun(*rules, shots=shots))]), 2.0, 2

    def counted(dice):
        fired = range(sum(line.shots.roll(dice) for _ in range(weapons)))
        return sum(shot(dice) for _ in fired) // divisor

    def hits(dice):
        if not is_area(line):
            return direct_hits(dice, accuracy)
        inches = drift(dice, accuracy, radius + 1.5)
        return 0 if inches < 0 or (inches and accuracy.dud) else marker_hits(line, inches, radius, models)

    def shot(dice):
        odds = odds_of(hits)
        return list(odds)[dice.pick(list(odds.values()))]

    exact = sum(hits * chance for hits, chance in odds_of(counted).items())
    assert mean_hits(line, weapons, Sighting(accuracy, 48, divisor=divisor), radius, models) == pytest.approx(exact)


@both
def test_advice_covers_the_first_decisions_and_says_whose_they_are(name):
    game = BUILD[name]()
    advice = advice_on(game, episodes=2)
    assert advice.played_by == "generalist" and len(advice.decisions) > 1
    for decision in advice.decisions:
        state = game.parse_state(decision.state)
        assert decision.question.startswith(f"{game.units[state.now.unit].name} to choose: ")

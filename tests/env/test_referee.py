"""The referee in Python: real dice, measured states and whole moves."""

import ast
import json
import random
from collections import Counter
from pathlib import Path

import pytest

import flyer_env
from flyer_env import InputError, make_referee
from flyer_env.dice import Event, RandomDice, RecordedDice
from flyer_env.play.real_dice import PURPOSES, RealDice, weapons_in

CONTEST = {"attacker": "climb", "defender": "dive"}
ATTACK = {"phase": "attack", "distance": 24, "attacker_turn": 0, "defender_turn": 0, "jinking": None}
TAIL = {"attacker": "tail", "defender": "hold_steady"}


@pytest.fixture(scope="module")
def duel():
    return make_referee("stormhawk", "valkyrie")


def battle(referee, seed):
    """Each request and its ruling, in a game of mostly sensible play."""
    agent, chance = flyer_env.opponents.make_agent("scripted", referee.game), random.Random(seed)
    state, actions = None, {}
    while True:
        yield state, actions, (ruling := referee.advance(state, actions, seed=seed))
        if ruling["over"]:
            return
        state = json.loads(json.dumps(ruling["state"]))
        actions = {
            seat: chance.choice(names) if chance.random() < 0.2 else agent.act(state, seat, chance.random())
            for seat, names in ruling["choices"].items()
        }


@pytest.mark.parametrize("name", flyer_env.GAMES)
def test_a_game_refereed_through_json_is_the_game_itself_and_each_die_is_asked_for(name):
    referee = make_referee(game=name)
    game, asked = referee.game, 0
    true = game.start()  # which never passes through JSON
    for state, actions, ruling in battle(referee, 1):
        faces = ruling["dice"]
        assert referee.advance(state, actions, dice=faces) == ruling
        for count in range(0, len(faces), 1 + len(faces) // 3):
            (needs,) = referee.advance(state, actions, dice=faces[:count]).values()
            assert 1 <= faces[count] <= needs["sides"] and needs["sides"] >= 6
            assert needs["why"][0].isupper() and needs["why"].endswith(".") and "_" not in needs["why"]
            assert needs["events"] == ruling["events"][: len(needs["events"])]
            asked += 1
        dice = RecordedDice(RealDice(lambda _, place, faces=faces: faces[place]))
        while not game.is_over(true) and (actions or not referee.choices(true)):
            true, actions = game.advance(true, referee.actions_in(true, actions), dice), {}
        assert (game.public_state(true), game.narrate(dice.events)) == (ruling["state"], ruling["narration"])
        assert all(each["unit"] for each in ruling["fired"])
    assert asked and (ruling["payoff"], ruling["choices"]) == (game.payoff(true), {})


def test_a_roll_off_is_asked_for_die_by_die(duel):
    first = duel.advance(dice=[])
    assert (first["state"], first["events"], first["over"]) == ({"phase": "interception"}, [], False)
    assert first["choices"] == {
        "attacker": ["track", "climb", "pursue"],
        "defender": ["head_for_the_clouds", "loop", "dive"],
    }
    whys = [duel.advance(actions=CONTEST, dice=dice)["needs"]["why"] for dice in ([], [1])]
    assert whys == [
        f'Interception at 36": climb against dive. Roll a D6 for the {seat} in the roll-off.'
        for seat in ("Attacker", "Defender")
    ]
    for dice, winner in (([6, 1], "attacker"), ([1, 6], "defender")):
        ruling = duel.advance(actions=CONTEST, dice=dice)
        assert (ruling["state"]["winner"], list(ruling["choices"])) == (winner, [winner])
    assert duel.advance(ruling["state"], {"defender": "Range 24"}, dice=[])["state"]["distance"] == 24


def test_it_says_which_weapons_fired_and_what_each_die_is_for(duel):
    dice, whys = [], []
    while needs := (ruling := duel.advance(ATTACK, TAIL, dice=dice)).get("needs"):
        dice, whys = [*dice, 6], [*whys, needs["why"]]
    gun = "Stormhawk Interceptor fires its Twin-linked assault cannon, shot 1. Roll a D6 "
    assert whys[:3] == [
        f"{gun}to hit, needing 6+.",
        f"{gun}to penetrate armour 12 with Strength 6.",
        f"{gun}for what Rending adds (1–2 is 1, 3–4 is 2, 5–6 is 3).",
    ]
    assert ruling["fired"] == [{"unit": "Stormhawk Interceptor", "weapon": "Twin-linked assault cannon"}]
    assert (ruling["over"], ruling["payoff"]) == (True, 1)


def test_a_weapon_is_its_owners_when_a_jink_comes_between_the_aim_and_the_fire():
    referee = make_referee(game="air-war", scenario="fighter-sweep")
    guns = {unit.name: {gun.name for gun in unit.guns} for unit in referee.game.units}
    late = [ruling for _, _, ruling in battle(referee, 0) if "fires_at" not in (e["code"] for e in ruling["events"])]
    fired = [each for ruling in late for each in ruling["fired"]]
    assert len(fired) > 5 and all(each["weapon"] in guns[each["unit"]] for each in fired)


def test_a_last_volley_does_not_take_over_the_rest_of_split_fire():
    game = flyer_env.make_game("air-war")
    gun, aim = Event("weapon", {"weapon": "Gun"}), Event("fires_at", {"unit": 0})
    events = [aim, gun, Event("last_volley", {"unit": 3}), gun, Event("at_target", {"target": 4}), gun]
    owners = [unit for unit, _ in weapons_in(game, game.start(), events).values()]
    assert owners == [game.units[number].name for number in (0, 3, 0)]


def test_a_bomb_asks_for_the_scatter_die_and_then_its_arrow():
    referee = make_referee(game="attack-run")
    state, actions, ruling = next(step for step in battle(referee, 0) if any(face > 6 for face in step[2]["dice"]))
    dice = ruling["dice"]
    kinds = [referee.advance(state, actions, dice=dice[:count])["needs"]["kind"] for count in range(len(dice))]
    arrow = kinds.index("arrow")
    assert "scatter" in kinds[:arrow]
    markers = [
        next(event["facts"] for event in ruling["events"][::-1] if event["code"] == "marker")
        for heading in (90, 270)
        for answer in [referee.advance(state, actions, dice=[*dice[:arrow], heading])]
        for ruling in [answer.get("needs", answer)]
    ]
    assert markers[0]["x"] == pytest.approx(markers[1]["x"]) and markers[0]["y"] > markers[1]["y"]


@pytest.mark.parametrize("sides", [2, 3, 4, 5, 6, 8])
def test_a_d6_stands_in_fairly_for_a_smaller_die(sides):
    results = Counter()
    for face in range(1, max(6, sides) + 1):
        dice = RealDice(lambda _, place, face=face: 1 if place else face)
        result = dice.roll("", sides)
        results[result] += len(dice.faces) == 1
    assert results == dict.fromkeys(range(1, sides + 1), max(1, 6 // sides))


def test_one_seed_does_not_roll_the_same_dice_at_every_step(duel):
    volleys = [duel.advance(ATTACK | {"distance": far}, TAIL, seed=1)["dice"][:6] for far in (12, 12, 18)]
    assert volleys[0] == volleys[1] != volleys[2]


def test_every_die_that_a_rule_rolls_has_a_purpose_in_words():
    codes = set()
    for file in Path(flyer_env.__file__).parent.rglob("*.py"):
        if "dice" in (source := file.read_text(encoding="utf-8")) and (".roll(" in source or ".test(" in source):
            calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
            rolls = (call for call in calls if getattr(call.func, "attr", "") in ("roll", "test"))
            codes |= {arg.value for call in rolls for arg in call.args if isinstance(getattr(arg, "value", 0), str)}
    assert codes - set(PURPOSES) == {"roll-off", "against", "dogfight", "penetration", "re-rolled", "pick"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"dice": [7]}, r"dice: \[0\] should be from 1 to 6, got 7. .* for the Attacker"),
        ({"dice": [3, 0]}, r"dice: \[1\] should be from 1 to 6, got 0. .* for the Defender"),
        ({"dice": [True]}, "dice: "),
        ({"dice": [2.5]}, "dice: "),
        ({"dice": [1] * 2001}, "dice: "),
        ({"dice": [6, 1, 3]}, "dice: 3 were given, but these actions roll 2"),
        ({"seed": 0}, "dice: give either"),
        ({"dice": None}, "dice: give either"),
        ({"actions": {"attacker": "climb"}}, "actions: defender must choose here, from head_for_the_clouds, loop"),
        ({"actions": CONTEST | {"attacker": "loop"}}, "actions: attacker: 'loop' is not a legal action here"),
        ({"actions": {"atacker": "climb"}}, "actions: unknown seat 'atacker'; the nearest known is 'attacker'"),
        ({"actions": CONTEST | {"Attacker": "track"}}, "actions: attacker is given twice"),
        ({"actions": ["climb", "dive"]}, "actions: "),
        ({"state": {"phase": "range", "winner": "attacker"}, "actions": {"attacker": ["disengage", "x"]}}, "is over"),
        ({"state": {"phase": "over"}}, "state: .*nothing to decide"),
        ({"state": ATTACK | {"distance": 61}}, 'state: distance: .* at most 60"'),
        ({"state": ATTACK | {"distance": float("nan")}}, "state: distance"),
        ({"state": ATTACK | {"attacker_turn": 90, "defender_turn": 90}}, "state: only one of"),
        ({"state": {"phase": "range", "winner": "defender", "lead": True}}, "state: no play of"),
        ({"state": {"phase": "range", "winner": "defender", "bonus_die": 3}}, "state: bonus_die"),
        ({"state": []}, "state"),
    ],
)
def test_a_bad_request_is_told_its_fault(duel, arguments, cause):
    with pytest.raises(InputError, match=cause):
        duel.advance(**{"actions": CONTEST, "dice": []} | arguments)


@pytest.mark.parametrize(
    ("inches", "degrees", "distance", "turn"),
    [
        (23.2, 22.5, 24, 0),
        (24.5, -23, 24, 30),
        (24.6, 45, 30, 30),
        (3, 46, 12, 90),
        (60.4, 226, 60, 90),
        (18, 135, 18, 180),
    ],
)
def test_a_measurement_is_rounded_to_where_the_guns_act_alike(inches, degrees, distance, turn):
    referee = make_referee("crimson-hunter", "valkyrie")
    state = referee.advance(ATTACK | {"distance": inches, "defender_turn": degrees}, dice=[])["state"]
    assert state == ATTACK | {"distance": distance, "defender_turn": turn}


@pytest.mark.parametrize("name", ["dogfight", "aces-high", "air-war"])
def test_the_lead_that_is_worked_out_is_the_one_that_play_gives(name):
    referee, leads = make_referee(game=name), Counter()
    game, dice = referee.game, RandomDice(0)
    state = game.start()
    while min(leads[True], leads[False], leads["bonus"]) < 3:
        heard, before = RecordedDice(dice), state
        state = game.advance(before, tuple(dice.generator.choice(game.legal_actions(before, s)) for s in (0, 1)), heard)
        public = game.public_state(state)
        fight = public.get("dogfight") or public
        if "lead" in fight:
            leads[fight.pop("lead")] += 1
            if bonus := [facts["face"] for _, facts in heard.events if facts.get("why") == "bonus_die"]:
                fight["bonus_die"], leads["bonus"] = bonus[0], leads["bonus"] + 1
            assert referee.read(public) == state
        if game.is_over(state) or public.get("turn", 1) > 1:
            state = game.start()


@pytest.mark.parametrize("name", ["air-war", "attack-run", "altitude"])
def test_a_whole_move_ends_where_the_referee_puts_the_unit(name):
    referee, longest = make_referee(game=name), 0
    agent, ruling = flyer_env.load_agent("scripted", game=name), referee.advance(seed=1)
    for step in range(60):
        state = ruling["state"]
        answers = {seat: referee.whole_move(agent, state, seat, step) for seat in ruling["choices"]}
        actions = {
            seat: each["move"]["actions"] if "move" in each else each["action"] for seat, each in answers.items()
        }
        if (ruling := referee.advance(state, actions, seed=1))["over"]:
            break
        for answer in answers.values():
            if (move := answer.get("move")) and move["end"] and not move["rolls"]:
                unit = next(unit for unit in ruling["state"]["units"] if unit["name"] == move["unit"])
                assert move["actions"][0] == answer["action"]
                if not ruling["dice"] and not move["leaves"]:
                    assert {part: unit[part] for part in move["end"]} == pytest.approx(move["end"])
                    longest = max(longest, len(move["actions"]))
    assert longest > 1

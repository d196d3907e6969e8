"""No summary disagrees with its tables. Each is read back from its words, as a person would, in all 576 matchups."""

import operator
import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx

from flyer_app.service.coach import exact_review_of
from flyer_app.service.record import Turn
from flyer_app.study import verdict
from flyer_app.study.card import card_for
from flyer_app.study.digest import choice_grids, stages
from flyer_app.study.electives import with_electives
from flyer_app.summary import likeliest
from flyer_env import make_game, roster_ids
from flyer_env.dice import RandomDice
from flyer_env.exact import solution_of
from flyer_env.rules.gun import counts_of
from flyer_env.rules.sheet import sheet_of

SEATS = "attacker", "defender"
SIGNS = {"attacker": 1, "defender": -1}
SHOWN = 0.00051
"""How far a payoff of three decimals may be from the real one."""
BOUNDS = {None: operator.eq, " or less": operator.le, " or more": operator.ge}


@cache
def distances(words):
    spans = re.findall(r'(\d+)(?:–(\d+))?"', words)
    return {far for near, end in spans for far in range(int(near), int(end or near) + 1, 6)}


def actions(words, offered):
    """Those that some words name."""
    named = {f"range_{far}" for far in distances(words)} | {f"pivot_{turn}" for turn in re.findall(r"(\d+)°", words)}
    named |= {name for name in offered if name.replace("_", " ") in words.lower()}
    return set(offered) if words == "any" else named | ({"pivot_0"} if "head-on" in words else set())


def best_of(choice):
    worth = {name: SIGNS[choice.seat] * value for name, value in choice.values.items()}
    return {name for name in worth if worth[name] >= max(worth.values()) - 1e-12}, max(worth.values())


def effects(state):
    used = {seat: state.get(f"{seat}_condition", {}).get("used", ()) for seat in SEATS}
    lasting = {"boosting": "boosting", "headlong_charge": "charging"}
    return {f"{seat.title()} {word}" for seat in SEATS for name, word in lasting.items() if name in used[seat]}


@cache
def said_effects(words):
    return set(re.findall(r"\w+er (?:boosting|charging)", words))


def is_at(place, state):
    if (near := distances(place)) and state["distance"] not in near:
        return False
    if place.endswith(("boosting", "charging")) and said_effects(place) != effects(state):
        return False
    if turned := re.search(r"(\w+) turned", place):
        return str(state[f"{turned[1].lower()}_turn"]) in re.findall(r"(\d+)°", place)
    if jinking := re.search(r"(\w+) Jinking", place):
        return state["jinking"] == jinking[1].lower()
    return "head-on" not in place or not (state["attacker_turn"] or state["defender_turn"] or state["jinking"])


def look_up(places, state):
    """The one thing whose places include the state."""
    found = {thing for thing, place in places if "anywhere" not in place and is_at(place, state)}
    (thing,) = found or [thing for thing, place in places if "anywhere" in place]
    return thing


def holds(words, game, state):
    if found := re.fullmatch(r'at (\d+)"( or \w+)?', words):
        return BOUNDS[found[2]](state.distance, int(found[1]))
    who, rest = words.split(" ", 1)
    seat = SEATS.index(who.lower())
    own = state.conditions[seat]
    weapons = counts_of(sheet_of(game.flyers[seat]).guns, own.weapons)
    counts = {
        r"turned (\d+)°( or \w+)?": state.turns[seat],
        r"on (\d+) HP( or \w+)?": own.hull_points,
        r"has (\d+)( or \w+)? weapons left": sum(weapons),
        **{
            rf"has (\d+)( or \w+)? × {re.escape(weapon.name)}": count
            for weapon, count in zip(game.flyers[seat].weapons, weapons, strict=True)
        },
    }
    for pattern, count in counts.items():
        if found := re.fullmatch(pattern, rest):
            return BOUNDS[found[2]](count, int(found[1]))
    facts = {"fires first": state.first == seat, "Jinking": state.jinking == seat, "Shaken or Stunned": own.crew > 0}
    facts |= {"has the +1 BS": state.bonus, "lacks the +1 BS": not state.bonus}
    return not facts[rest.removeprefix("not ")] if rest.startswith("not ") else facts[rest]


def check_grid(grid, game, solution, valued):
    for choice in grid.choices:
        if grid.phase == "volley":
            whole = with_electives(game) if game.elects else solution
            state = whole.graph.states[choice.node]
            fits = (
                row
                for when, row in grid.rows.items()
                if when in ("always", "otherwise") or all(holds(words, game, state) for words in when.split(", "))
            )
            assert next(fits)[0].actions.lower().replace(" ", "_") in best_of(choice)[0]
            continue
        (row,) = [row for band, row in grid.rows.items() if not band or choice.state["distance"] in distances(band)]
        cell = row[grid.columns.index(choice.seat.title() + " with the lead" * choice.state.get("lead", False))]
        assert said_effects(grid.title) <= effects(choice.state)
        assert actions(cell.actions, choice.values) == set(choice.best)
        assert not valued or set(choice.best) == best_of(choice)[0]  # a card's are the best for its own rolls
        assert not valued or SIGNS[choice.seat] * cell.value == approx(best_of(choice)[1], abs=1e-8)


def check_clauses(words, choices):
    clauses = [re.fullmatch(r"(with the lead |without the lead )?it (.*)", each) for each in words.split("; ")]
    for choice in choices:
        case = "with the lead " if choice.state["lead"] else "without the lead "
        (clause,) = [found[2] for found in clauses if found[1] in (None, case)]
        best, worth = best_of(choice)
        if clause.endswith("no range that it can reach pays it"):
            assert worth == approx(0, abs=1e-12)
            assert "disengage" in best
            assert clause.startswith("disengages") == (len(best) == 1)
        else:
            assert actions(clause, choice.values) == best
            assert float(re.search(r"\((\S+) to it\)", clause)[1]) == approx(worth, abs=SHOWN)
    assert len(clauses) <= len(choices)


def check_plan(sentence, seat, solution):
    own = [choice for choice in solution.choices if choice.seat == seat]
    if "charges to the closest range" in sentence:
        assert not any(choice.state["phase"] == "range" for choice in own)
        return
    wins, given, ranges, far, pivots = re.fullmatch(
        r"The .* wins the Interception (\d+)% of the time( with .*)?\. Then (.*?)\."
        r'(?: If it .* at (\d+)", (.*)\.)?',
        sentence,
    ).groups()
    starts = [table for table in solution.tables if table.state["phase"] == "interception" and table.reach]
    (start,) = [table for table in starts if not given or effects(table.state) == said_effects(given)]
    own = [choice for choice in own if effects(choice.state) == effects(start.state)]
    won = [choice for choice in own if choice.state["phase"] == "range"]
    assert int(wins) == approx(100 * sum(choice.reach for choice in won) / start.reach, abs=0.51)
    check_clauses(ranges, won)
    assert bool(far) == any("disengage" not in best_of(choice)[0] for choice in won)
    if far:
        assert int(far) in distances(ranges)
        check_clauses(
            pivots, [choice for choice in own if choice.state.get("distance") == int(far) and "lead" in choice.state]
        )


def by_a_die(solution, phases):
    policy = solution.policy.copy()
    policy[[table.node for table in solution.tables if table.state["phase"] in phases], :, :3] = 1 / 3
    return [solution.concedes(policy, seat) for seat in (0, 1)]


def check_verdict(game, solution):
    ahead = re.fullmatch(r"With best play, the (.*) comes out ahead by (\S+) of a kill.", verdict.headline(game))
    names = verdict.names(game)
    lead = (1 - 2 * names.index(ahead[1])) * float(ahead[2]) if ahead else 0
    assert lead == approx(solution.value, abs=SHOWN)
    *plans, picks = verdict.why(game)
    if not plans:
        assert picks.startswith("Neither can do the other any harm")
        assert max(np.abs(table.matrix).max() for table in solution.tables) < SHOWN
        return
    for name, seat in zip(names, SEATS, strict=True):
        (plan,) = [plan for plan in plans if re.search(rf"he {re.escape(name)} (wins|charges)", plan)]
        check_plan(plan, seat, solution)
    phases = "interception", "manoeuvre", "attack"
    costs = [float(cost) for cost in re.findall(r"\d\.\d+", picks)] or [0, 0]
    assert costs == approx(by_a_die(solution, phases), abs=SHOWN)
    if most := re.match(r"The (\w+) pick matters most", picks):
        alone = {phase: sum(by_a_die(solution, [phase])) for phase in phases}
        assert alone[most[1].lower()] == approx(max(alone.values()))
    losses = [solution.expected(lambda end, seat=seat: not end.conditions[seat].hull_points)[0] for seat in (0, 1)]
    assert [fate.destroyed for fate in verdict.fates(game)] == approx(losses)


def check_digest(game, solution):
    for stage in stages(solution):
        places = [(group, place) for group in stage.groups for place in group.places or [""]]
        for table in (table for table in solution.tables if table.state["phase"] == stage.phase):
            shown = look_up(places, table.state).table
            assert np.abs(shown.matrix - table.matrix).max() < 1e-8
            assert min(shown.row @ table.matrix) > table.value - 1e-8
            assert max(table.matrix @ shown.column) < table.value + 1e-8
    shown = {table.node for group in likeliest(solution.tables) for table in group.tables}
    assert all(table.node in shown or table.reach < 0.05 or np.ptp(table.matrix) < 1e-8 for table in solution.tables)
    grids = choice_grids(solution, solution.choices)
    assert {choice for grid in grids for choice in grid.choices} >= set(solution.choices)
    for grid in grids:
        check_grid(grid, game, solution, valued=True)


def check_card(game, solution, seat):
    """Someone who plays by the card's words concedes just what it says."""
    card, policy = card_for(solution, seat), solution.policy.copy()
    for lines in card.lines.values():
        places = [(number, place) for number, line in enumerate(lines) for place in line.places]
        for table in (table for line in lines for table in line.tables):
            policy[table.node, seat, :3] = lines[look_up(places, table.state)].roll.mix
    for grid in card.grids:
        check_grid(grid, game, solution, valued=False)
    for choice in card.choices:
        policy[choice.node, seat] = np.eye(len(game.actions))[game.actions.index(choice.best[-1])]
    assert solution.concedes(policy, seat) == approx(card.cost, abs=1e-9)
    asked = {choice.state["phase"] for choice in solution.choices if choice.seat == card.seat}
    assert {grid.phase for grid in card.grids} >= asked


def check_coach(game, solution, seed):
    dice, state, turns, seat = RandomDice(seed), game.start(), [], seed % 2
    while not game.is_over(state):
        turns.append(Turn(state, tuple(dice.generator.choice(game.legal_actions(state, each)) for each in (0, 1))))
        state = game.advance(state, turns[-1].actions, dice)
    sign = 1 - 2 * seat
    review = exact_review_of(game, turns, seat, sign * game.payoff(state))
    assert review.value == approx(sign * solution.value)
    assert review.value - review.cost + review.gifts + review.guesses + review.dice == approx(review.payoff)
    assert review.cost == approx(sum(decision.cost for decision in review.decisions), abs=1e-9)
    decided = [turn for turn in turns if len(game.legal_actions(turn.state, seat)) > 1]
    for (state, taken), decision in zip(decided, review.decisions, strict=True):
        replies = solution.policy[solution.graph.node(state), 1 - seat]
        worth = sum(
            replies[reply] * chance * sign * solution.values[solution.graph.node(after)]
            for reply in np.flatnonzero(replies).tolist()
            for after, chance in game.outcomes(state, (reply, taken[1]) if seat else (taken[0], reply)).items()
        )
        advised = max(decision.options, key=lambda option: option.nash)
        assert advised.value == approx(max(option.value for option in decision.options), abs=1e-9)
        assert advised.value - worth == approx(decision.cost, abs=1e-9)


def check_all(game, seed):
    solution = solution_of(game)
    check_verdict(game, solution)
    check_digest(game, solution)
    check_card(game, solution, 0)
    check_card(game, solution, 1)
    check_coach(game, solution, seed)


@pytest.mark.parametrize("attacker", roster_ids())
def test_every_summary_of_every_matchup_agrees_with_the_solution(attacker):
    for seed, defender in enumerate(roster_ids()):
        check_all(make_game(attacker=attacker, defender=defender), seed)


CHARGER = {"based_on": "dakkajet", "skills": "headlong_charge"}


@pytest.mark.parametrize("matchup", list(product(["stormraven", "wazbom", CHARGER], ["wazbom", "heldrake", CHARGER])))
def test_so_do_those_with_boosts_charges_and_decisions_in_a_volley(matchup):
    check_all(make_game(attacker=matchup[0], defender=matchup[1], electives=True), 0)


@pytest.mark.parametrize("matchup", [("sun-shark", "wazbom"), ("dakkajet", "sun-shark"), ("wazbom", "heldrake")])
def test_a_card_tells_every_choice_that_the_game_makes_for_its_player(matchup):
    game = make_game(attacker=matchup[0], defender=matchup[1])
    told = {
        (card.seat, grid.phase): grid
        for card in (card_for(solution_of(game), seat) for seat in (0, 1))
        for grid in card.grids
    }
    made = [each for each in with_electives(game).choices if each.state["phase"] in ("boost", "volley")]
    assert len(made) > 1
    for choice in made:
        if not (grid := told[choice.seat, choice.state["phase"]]).choices:
            ((best,),) = grid.rows.values()
            assert best.actions.lower().replace(" ", "_") in best_of(choice)[0]


def test_a_range_that_pays_only_with_the_lead_is_mentioned():
    plans = verdict.why(make_game(attacker="stormraven", defender="crimson-hunter-exarch"))
    (plan,) = [plan for plan in plans if plan.startswith("The Stormraven")]
    assert re.search(r"with the lead it sets the range to .*; without the lead it disengages", plan)

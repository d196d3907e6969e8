"""For any game on a table: does every field of a state show in its observation?"""

import random
from collections import defaultdict
from dataclasses import fields

import numpy as np

from flyer_env.dice import RandomDice


def played_states(game, seed):
    """Half sensible play and half random, which reaches more of the rules than either."""
    state, dice, rng = game.start(), RandomDice(seed), random.Random(seed)
    while not state.over:
        yield state
        mixes = (game.scripted(state, seat) if rng.random() < 0.5 else state.options[seat] for seat in (0, 1))
        state = game.advance(state, tuple(rng.choice(list(mix)) for mix in mixes), dice)


def _places(state):
    """Each as (the unit's number or None, the field's name), with its value."""
    for number, record in [(None, state), *enumerate(state.units)]:
        for field in fields(record):
            if field.compare and field.name not in ("units", "agenda"):
                yield (number, field.name), getattr(record, field.name)
    for name in "unit", "other", "phase":
        yield (None, f"now.{name}"), getattr(state.now, name)


def changed(state, place, value):
    (number, name), state = place, state.copy()
    if name.startswith("now."):
        state.agenda[-1] = state.now._replace(**{name.removeprefix("now."): value})
    else:
        setattr(state if number is None else state.units[number], name, value)
    return state


def _differ(one, other):
    is_place = isinstance(one, float) or (isinstance(one, tuple) and isinstance(one[0], float))
    return not np.allclose(one, other, atol=0.01) if is_place else one != other


def unobserved(games, can_matter, tries=6):
    """The names of the fields that changed without the observation, and of those that were never seen to vary.

    A field is given the values that it has elsewhere in the same game. Make the games without hints, which could hide
    a gap. `can_matter(state, unit, name)` excuses, say, the heading of a wreck.
    """
    rng, missed, tried, names = random.Random(0), set(), set(), set()
    for seed, game in enumerate(games):
        states = [state for state in played_states(game, seed) if state.decides(0) or state.decides(1)]
        values = defaultdict(list)
        for state in states:
            for place, value in _places(state):
                values[place] += [value] * (value not in values[place])
        names |= {name for _, name in values}
        for state in rng.sample(states, min(tries, len(states))):
            seat = int(not state.decides(0))
            seen = game.observe(state, seat)
            for place, value in _places(state):
                if (others := [each for each in values[place] if _differ(each, value)]) and can_matter(state, *place):
                    tried.add(place[1])
                    if np.array_equal(seen, game.observe(changed(state, place, rng.choice(others)), seat)):
                        missed.add(place[1])
    return missed, names - tried

"""What to field: every load-out of some flyers, valued against some enemies."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from flyer_app.study.roster import Track, matchup_values, told_apart
from flyer_env import Datasheet, InputError
from flyer_env.datasheets import Role
from flyer_env.datasheets.outfits import Outfit, outfits
from flyer_env.datasheets.roster import Option
from flyer_env.exact import solve_matrix
from flyer_env.exact.arrays import Floats

SHOWN = 12
"""How many of the best load-outs a person is shown."""
_DIGITS = 9
"""Values that agree this far are tied."""
_BOOK_ROLES = Role.FIGHTER, Role.ATTACK, Role.BOMBER
_NO_PART_IN_A_DOGFIGHT = {"id", "based_on", "name", "factions", "points", "rules", "ignored_rules", "weapons"}


class Ranked(NamedTuple):
    outfit: Outfit
    values: Floats
    """Its payoff against each enemy, as a mean over both seats."""
    value: float

    @property
    def points(self) -> int:
        return self.outfit.sheet.points


class Upgrade(NamedTuple):
    flyer: Datasheet
    option: Option
    gain: float
    """What it adds to the best load-out that has it."""
    points_won: float
    """That gain in points, where a kill is worth the enemies' mean points."""

    @property
    def is_worth_it(self) -> bool:
        return self.gain > 0 and self.points_won >= self.option.points

    @property
    def verdict(self) -> str:
        if self.gain <= 0:
            return "worse in a Dogfight" if self.gain else "no effect"
        return "worth it" if self.is_worth_it else "helps, for less than its price"


class Mix(NamedTuple):
    value: float
    own: list[tuple[Ranked, float]]
    theirs: list[tuple[Datasheet, float]]


def _fighting_kit(sheet: Datasheet, enemy: Datasheet) -> Hashable:
    """Equal for flyers that are alike against this enemy. A blast or a bomb is only one more weapon to lose."""
    if sheet.condition:
        return sheet
    guns = tuple(weapon for weapon in sheet.weapons if not weapon.traits.misses_flyers)
    numbers = tuple(getattr(sheet, field) for field in Datasheet.model_fields if field not in _NO_PART_IN_A_DOGFIGHT)
    traits = sheet.traits
    if not traits.ignores_shaken and sheet.role in _BOOK_ROLES:  # Stunned is worse than Shaken only in a later turn
        traits = traits._replace(softens_stunned=False)
    if not any(weapon.has("interceptor") for weapon in enemy.weapons):
        traits = traits._replace(ignores_interceptors=0)
    return numbers, traits, guns, sum(weapon.count for weapon in sheet.weapons)


class Loadouts:
    def __init__(
        self,
        flyers: Sequence[Datasheet],
        enemies: Sequence[Datasheet],
        limit: int | None,
        settings: Mapping[str, Any],
        track: Track = iter,
    ) -> None:
        """An enemy that is given twice counts twice in the mean."""
        self.enemies, self.stake = list(dict.fromkeys(enemies)), float(np.mean([each.points for each in enemies]))
        every = _outfits(flyers)
        if not (legal := [each for each in every if limit is None or each.sheet.points <= limit]):
            raise InputError(f"points: the cheapest load-out costs {min(each.sheet.points for each in every)}")
        matchups: dict[Hashable, tuple[int, Datasheet, Datasheet]] = {}
        places = [
            [
                matchups.setdefault((_fighting_kit(each.sheet, enemy), line), (len(matchups), each.sheet, enemy))[0]
                for line, enemy in enumerate(self.enemies)
            ]
            for each in legal
        ]
        pairs = [pair for _, own, enemy in matchups.values() for pair in ((own, enemy), (enemy, own))]
        payoffs = matchup_values(pairs, settings, track).reshape(-1, 2) @ [0.5, -0.5]
        valued, weights = zip(legal, payoffs[places], strict=True), list(map(enemies.count, self.enemies))
        ranked = (Ranked(each, values, float(np.average(values, weights=weights))) for each, values in valued)
        self.ranking = sorted(ranked, key=lambda at: (-round(at.value, _DIGITS), at.points, len(at.outfit.options)))

    @cached_property
    def distinct(self) -> list[Ranked]:
        """The ranking, with only the cheapest of a flyer's load-outs that do equally well against every enemy."""
        cheapest = {(at.outfit.flyer, *at.values.round(_DIGITS)): at for at in reversed(self.ranking)}
        return [at for at in self.ranking if cheapest[at.outfit.flyer, *at.values.round(_DIGITS)] is at]

    @cached_property
    def frontier(self) -> list[Ranked]:
        """The load-outs that nothing as cheap can beat, cheapest first."""
        best: list[Ranked] = []
        for each in self.ranking:
            best += [each] * (not best or each.points < best[-1].points)
        return best[::-1]

    @cached_property
    def upgrades(self) -> list[Upgrade]:
        values = {(at.outfit.flyer, at.outfit.words): at.value for at in self.ranking}
        found: dict[tuple[Datasheet, str], Upgrade] = {}
        for at in self.ranking:
            flyer, options, _ = at.outfit
            for place, option in enumerate(options):
                without = at.outfit._replace(options=options[:place] + options[place + 1 :])
                gain = round(at.value - values[flyer, without.words], _DIGITS)
                found.setdefault(
                    (flyer, option.name), Upgrade(flyer, option, gain, gain * (self.stake or flyer.points))
                )
        return sorted(found.values(), key=lambda each: (-each.gain, each.option.points))

    @cached_property
    def mix(self) -> Mix:
        """The equilibrium when both sides choose what to field in secret, and then toss for seats."""
        table = np.array([each.values for each in self.distinct])
        rows = [row for row, own in enumerate(table) if not (table > own).all(axis=1).any()]
        solved = solve_matrix(table[rows])
        own = [(self.distinct[row], chance) for row, chance in zip(rows, solved.row.tolist(), strict=True)]
        theirs = zip(self.enemies, solved.column.tolist(), strict=True)
        return Mix(solved.value, [at for at in own if at[1] > 1e-9], [at for at in theirs if at[1] > 1e-9])


def _outfits(flyers: Sequence[Datasheet]) -> list[Outfit]:
    """Once each, though a list may have one flyer with several load-outs."""
    by_flyer = {every[0].flyer.changed(id=None, based_on=None): every for every in map(outfits, dict.fromkeys(flyers))}
    return [outfit for every in by_flyer.values() for outfit in every]


def named_by_loadout(flyers: Sequence[Datasheet]) -> list[str]:
    """Their names. Those that share one get whatever weapons and upgrades not all of them have."""

    def kit(flyer: Datasheet) -> list[str]:
        return [
            *(f"{each.count}x {each.name}".removeprefix("1x ") for each in flyer.weapons),
            *flyer.rules,
            *flyer.skills,
        ]

    def mark(flyer: Datasheet) -> str:
        namesakes = [kit(other) for other in flyers if other.name == flyer.name]
        return ", ".join(part for part in kit(flyer) if not all(part in each for each in namesakes))[:60] or "standard"

    return told_apart(flyers, list(map(mark, flyers)))

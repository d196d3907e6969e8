"""The games that are made of Dogfights: one alone, and Aces High."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flyer_app.duels.fight import Fight, fight_in, plane
from flyer_app.duels.scenes import Points, Scene, Squadron
from flyer_app.phrases import label
from flyer_env.datasheets.skills import SKILLS
from flyer_env.games.aces_high import AcesHigh
from flyer_env.games.aces_high.state import ACE, LEADER, State
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER
from flyer_env.rules.condition import Condition, loss
from flyer_env.rules.sheet import Sheet


def lone_scene(fight: Fight) -> Scene:
    flyers = zip(fight.names, fight.matchup.sheets, fight.state.conditions, (-1, 1), strict=True)
    return Scene(fight=fight.scene(), score=list(_losses(list(flyers), fight.matchup.damage_weight)))


def _losses(flyers: Sequence[tuple[str, Sheet, Condition, float]], weight: float) -> Iterator[Points]:
    """Each flyer comes with what the whole of it is worth to the first seat."""
    for name, sheet, (left, *_), share in flyers:
        if lost := sheet.starting_hull_points - left:
            harm = f"{'lost' if lost > 0 else 'regained'} {abs(lost)} of {sheet.hull_points} hull points"
            yield Points(cause=f"{name} {harm if left else 'destroyed'}", payoff=share * loss(sheet, left, weight))


class Targeting:
    """Aces High, and the Ace's choice between its rounds."""

    def __init__(self, game: AcesHigh, state: State) -> None:
        self.game, self.state = game, state
        self.planes = [
            plane(place, int(place != ACE), game.flyer_name(place), game.records[place], condition)
            for place, condition in enumerate(state.conditions)
        ]
        for place, skill in ((ACE, state.skill), (LEADER, state.ability)):
            self.planes[place].marks += [label(skill)] * bool(skill)

    def scene(self) -> Scene:
        scenario, fight = self.game.scenario, fight_in(self.game, self.state)
        squadron = Squadron(
            round=self.state.round, rounds=scenario.rounds, to_the_death=scenario.to_the_death, planes=self.planes
        )
        return Scene(fight=fight.scene() if fight else None, squadron=squadron, score=list(self._score()))

    def _score(self) -> Iterator[Points]:
        game, planes = self.game, self.planes
        if game.scenario.to_the_death:
            if not game.targets(self.state._replace(flyers=self.state.conditions)):
                yield Points(cause="The whole Wing destroyed", payoff=1)
            if not planes[ACE].hull_points:
                yield Points(cause=f"{planes[ACE].name} destroyed", payoff=-1)
            return
        shares = [-1, *[1 / len(game.wing)] * len(game.wing)]
        flyers = zip((each.name for each in planes), game.records, self.state.conditions, shares, strict=True)
        yield from _losses(list(flyers), game.scenario.damage_weight)

    def topic(self) -> str:
        return "The target"

    def title(self, seat: int) -> str:
        return f"Round {self.state.round}: whom to attack"

    def question(self, seat: int) -> str:
        return f"Round {self.state.round} of {self.game.scenario.rounds}: which flyer do you attack?"

    def label(self, action: int, name: str) -> str:
        return f"Attack {self.planes[self._target(action)].name}"

    def hints(self, seat: int, action: int) -> list[str]:
        target = self.planes[self._target(action)]
        fight = fight_in(self.game, self.game.attack(self.state, target.unit))
        assert fight
        fighters = fight.scene().fighters
        own, other = fighters[ATTACKER], fighters[DEFENDER]
        ability = self.state.ability if target.unit == LEADER else ""
        return [
            f"{target.hull_points} of {target.full_hull_points} hull points",
            *([f"Leads the Wing: {SKILLS[ability].summary}"] if ability else []),
            f"Pursuit {other.pursuit} to your {own.pursuit}",
            f"Agility {other.agility} to your {own.agility}",
        ]

    def _target(self, action: int) -> int:
        return int(self.game.actions[action].removeprefix("target_"))

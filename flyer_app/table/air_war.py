"""The air war's table, units and score."""

from __future__ import annotations

from collections.abc import Iterator
from math import isfinite
from typing import Any

from flyer_app.in_play import in_play
from flyer_app.table import air_war_words as words
from flyer_app.table.reader import Reader, Words, armament, counted, save_words, sentence, short_names, spot
from flyer_app.table.schemas import Board, Objective, Piece, ScoreLine, Terrain, UnitCard
from flyer_env.datasheets.skills import SKILLS
from flyer_env.dice import NEVER, Tape
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war import arrivals, flight, score, shooting
from flyer_env.games.air_war.actions import FIRST_TARGET, inches_of
from flyer_env.games.air_war.engagements import bombing, engagement, passed_over
from flyer_env.games.air_war.fire_plan import next_attack
from flyer_env.games.air_war.game import AirWar
from flyer_env.games.air_war.narration import _MYSTERIES
from flyer_env.games.air_war.state import Battle, Phase, Place, Supply
from flyer_env.games.air_war.tables import Pattern
from flyer_env.games.air_war.volleys import best_volley
from flyer_env.rules.geometry import Point
from flyer_env.rules.gun import counts_of

_PLACES = {
    Place.RESERVE: "In Reserve",
    Place.ONGOING_RESERVE: "In Ongoing Reserve",
    Place.ARRIVED: "Arriving",
    Place.WRECK: "Destroyed",
    Place.LOST: "Destroyed",
}
_OBSTACLES = {
    "solid": "Blocks sight and ground units.",
    "cloud": "A shot through it is harder, and enough of it blocks sight.",
}


class AirWarReader(Reader):
    game: AirWar

    def _board(self) -> Board:
        scenario, tables = self.game.scenario, self.game.forces.tables
        return Board(
            size=tables.table if tables.has_table else None,
            sides=list(self.game.forces.names),
            edges=[side.edge for side in tables.sides],
            zone=next((each.scores_beyond for each in tables.profiles if isfinite(each.scores_beyond)), None),
            mission=scenario.mission.replace("-", " ").title() if scenario.mission else "The air war",
            briefs=[words.brief(scenario, tables, seat) for seat in (0, 1)],
            terrain=[
                Terrain(
                    name=given.name,
                    kind=given.type,
                    at=spot(piece.at),
                    radius=piece.radius,
                    effect=f"Gives a {piece.cover}+ cover save." if piece.cover < NEVER else _OBSTACLES[given.type],
                )
                for given, piece in zip(scenario.terrain, tables.terrain, strict=True)
            ],
            units=[self._card(number, short) for number, short in enumerate(short_names(self.names))],
        )

    def _card(self, number: int, short_name: str) -> UnitCard:
        tables, sheet = self.game.forces.tables, self.game.forces.members[number].sheet
        profile, shown = tables.profiles[number], in_play(sheet)
        shape: Any = "infantry" if profile.infantry else "fortification" if profile.fortification else "vehicle"
        figures = [f"BS {sheet.bs}", f"Armour {shown.figures['Armour']}"]
        if profile.flyer:
            shape, figures = sheet.role.fights_as.value, [each for each in shown.summary if not each.endswith(" HP")]
        elif profile.infantry:
            figures[1:] = f"Toughness {profile.toughness}", save_words(profile.save)
        figures += [f"Carries {profile.capacity}"] * bool(profile.capacity) + ["Can Hover"] * profile.hover
        figures += ["Warlord"] * (tables.bonus_points and tables.sides[profile.seat].warlord == number)
        figures += ["Comms post"] * profile.comms + [f"{profile.points} points"] * (not tables.mission)
        return UnitCard(
            name=self.names[number],
            short_name=short_name,
            seat=profile.seat,
            shape=shape,
            radius=profile.radius,
            life=profile.full_strength,
            life_word="model" if profile.infantry else "hull point",
            figures=figures,
            weapons=armament(sheet.armament, profile.flyer and tables.arcs),
            rules=[sentence(rule) for rule in (*sheet.active_rules, *sheet.skills)],
        )

    def turn(self, state: Battle) -> str:
        most, sure = state.tables.turns, state.tables.sure_turns
        return f"Turn {max(1, state.turn)} of {f'{sure}–{most}' if most > sure else most}" + ", night" * state.night

    def piece(self, state: Battle, number: int) -> Piece:
        unit, profile = state.units[number], state.tables.profiles[number]
        height = (1 if unit.hovering else 2) if profile.flyer and unit.on_table else 0
        status = {
            "Jinking": unit.jinking,
            unit.crew.name.title(): unit.crew,
            "Immobilised": unit.immobilised,
            f"{unit.pattern.title()} pattern": unit.pattern != Pattern.NONE,
            "Out of ammunition": profile.short_of_ammunition and unit.supply == Supply.OUT,
            "Has munitions": profile.munitions and unit.supply == Supply.UNSURE,
            f"Armour −{unit.armour_lost}": unit.armour_lost,
        }
        aboard = unit.carrier != NOBODY
        place = _PLACES.get(unit.place, ("On the ground", "Hovering", "Zooming")[height])
        return Piece(
            at=spot(unit.at) if unit.place in (Place.TABLE, Place.WRECK) else None,
            heading=unit.heading,
            height=height,
            trail=list(map(spot, unit.path)),
            life=unit.hull_points,
            losses=unit.losses or int(not unit.hull_points),
            weapons=counts_of(self.game.units[number].guns, unit.weapons),
            carrier=unit.carrier if aboard else None,
            place=f"Aboard {self.names[unit.carrier]}" if aboard else place,
            ability=f"As Wing Leader: {SKILLS[unit.ability].summary}" if unit.ability else None,
            status=[word for word, applies in status.items() if applies and unit.hull_points],
        )

    def objective_name(self, number: int) -> str:
        scenario = self.game.scenario
        names = [each.name for each in scenario.objectives]
        name = scenario.objective_name(number + 1)
        return name if names.count(name) == 1 else f"{name} {number + 1}"

    def objectives(self, state: Battle) -> list[Objective]:
        held = score.held(state) if state.objectives else (0, 0)
        found = [_MYSTERIES.get(roll) for roll in state.mysteries] or [None] * len(state.objectives)
        return [
            Objective(
                name=self.objective_name(number),
                at=spot(at),
                radius=score.OBJECTIVE_REACH,
                holder=next((seat for seat in (0, 1) if held[seat] >> number & 1), None),
                effect=f"Worth {counted(state.tables.objective_points[number], 'point')} at the end"
                + (f", and {found[number]}." if found[number] else "."),
            )
            for number, at in enumerate(state.objectives)
        ]

    def holds(self, state: Battle, number: int) -> str | None:
        objective = score.objective_of(state, number)
        return None if objective == NOBODY else self.objective_name(objective)

    def score(self, state: Battle, seat: int) -> list[ScoreLine]:
        return [ScoreLine(why=why, points=points) for why, points in self._sources(state, seat) if points]

    def _sources(self, state: Battle, seat: int) -> Iterator[tuple[str, float]]:
        tables = state.tables
        yield "First Blood", state.first_blood >> seat & 1
        for number, objective in enumerate(self.objectives(state)):
            yield f"Holds {objective.name}", tables.objective_points[number] * (objective.holder == seat)
        for number in tables.sides[1 - seat].units:
            unit, profile = state.units[number], tables.profiles[number]
            fates = {
                "destroyed" + f" ×{unit.losses}" * (unit.losses > 1): unit.losses or not unit.hull_points,
                "off the table": unit.hull_points and score.is_stranded(state, number),
            }
            fate = ", and ".join(filter(fates.get, fates))
            hurt = f"down to {unit.hull_points} of {profile.full_strength}"
            warlord = " (Warlord)" * (tables.bonus_points and tables.sides[1 - seat].warlord == number)
            yield f"{self.names[number]}{warlord} {fate or hurt}", score._points_lost(state, number)
        for number in tables.sides[seat].ground if tables.mission else ():
            if state.units[number].on_table:  # its points are those that would go if it did
                without = state.copy()
                without.units[number].place = Place.ABOARD
                why = "still stands" if tables.profiles[number].fortification else "is in the Warden's zone"
                yield (
                    f"{self.names[number]} {why}",
                    score.points_won(state, seat, 0) - score.points_won(without, seat, 0),
                )
        turns = max(0, (1 - 2 * seat) * state.superiority_turns)
        yield f"{counted(turns, 'turn')} more of Air Superiority", turns * tables.superiority_weight * tables.stake

    def verdict(self, state: Battle) -> str:
        tables = state.tables
        if not tables.mission:
            return super().verdict(state)
        lost = [side for seat, side in enumerate(self.board.sides) if score.is_wiped_out(state, seat)]
        if len(lost) == 1 and not score.is_decided(state):
            return f"{lost[0]} has nothing left to fight with, and so loses whatever the score."
        if tables.payoffs:
            return f"Only the fortifications count. {words.fortification_terms(tables)}"
        return "The payoff is the difference in points, over their sum." if tables.graded else "The higher score wins."

    def life(self, state: Battle, number: int) -> int:
        """One that is waiting to return was destroyed."""
        return 0 if state.units[number].returning else state.units[number].hull_points

    def harm(self, state: Battle, shooter: int, target: int) -> float:
        return (
            best_volley(engagement(state, shooter, target)).mean if shooting._might_reach(state, shooter, target) else 0
        )

    def threat(self, state: Battle, enemy: int, number: int) -> float:
        """A Zooming enemy must fly on before it fires, so where it stands says nothing."""
        return 0 if state.zooms(enemy) else self.harm(state, enemy, number)

    def prospect(self, state: Battle, number: int, enemy: int) -> float:
        bombs = state.zooms(number) and state.sheet(number).bombs and passed_over(state, number, enemy)
        return self.harm(state, number, enemy) + (best_volley(bombing(state, number, enemy)).mean if bombs else 0)

    def question(self, state: Battle, seat: int) -> str:
        return words.question(self, state, seat)

    def words(self, state: Battle, seat: int, phase: str, action: int) -> Words:
        return words.for_action(self, state, seat, Phase[phase], action)

    def target(self, state: Battle, seat: int, action: int) -> int | None:
        if state.now.phase == Phase.PAIR:
            return None
        if action >= FIRST_TARGET:
            return state.target_of(seat, action)
        if state.now.phase == Phase.JINK:
            return state.now.unit
        return next_attack(state).other if Phase.SPLIT <= state.now.phase <= Phase.BOMBING else None

    def spots(self, state: Battle, seat: int, action: int) -> list[Point]:
        if state.now.phase == Phase.DROP:
            return [flight.along_path(state, state.now.unit, inches_of(action))]
        if state.now.phase != Phase.FORM_UP:
            return []
        arrivals.form_up(after := state.copy(), Tape(()), state.now, action)
        return [now.at for now, was in zip(after.units, state.units, strict=True) if now.on_table and not was.on_table]

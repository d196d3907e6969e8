"""The table, units and score of attack runs and the altitude game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from flyer_app.table import skirmish_words as words
from flyer_app.table.reader import Reader, Words, armament, counted, save_words, short_names, spot
from flyer_app.table.schemas import Board, Objective, Piece, ScoreLine, Terrain, UnitCard
from flyer_env.dice import NEVER
from flyer_env.engine.battle import NOBODY
from flyer_env.games.attack_run.actions import TURNS, Place
from flyer_env.games.attack_run.state import GROUND
from flyer_env.games.skirmish import scenario
from flyer_env.games.skirmish.actions import Decision
from flyer_env.games.skirmish.game import Skirmish
from flyer_env.games.skirmish.state import Battle
from flyer_env.games.skirmish.targeting import aim, harm
from flyer_env.rules.geometry import Point
from flyer_env.rules.gun import counts_of

_KILLS = "Score more than the enemy: the points of each unit that you destroy, and a share for one that you hurt."


class SkirmishReader(Reader):
    game: Skirmish[Any]
    places: dict[str, tuple[str, int]]
    """The words and the height for each."""

    def _board(self) -> Board:
        game = self.game
        units = [unit for force in game.scenario.forces for unit in force]
        return Board(
            size=game.scenario.surface,
            sides=[seat.title() for seat in game.seats],
            edges=[],
            mission=game.title,
            briefs=[[_KILLS, *self._brief(seat)] for seat in (0, 1)],
            terrain=list(map(_terrain, game.scenario.terrain)),
            units=[self._card(number, units[number], short) for number, short in enumerate(short_names(self.names))],
        )

    def _brief(self, seat: int) -> list[str]:
        raise NotImplementedError

    def _figures(self, profile: Any) -> list[str]:
        raise NotImplementedError

    def _card(self, number: int, unit: scenario.Unit, short_name: str) -> UnitCard:
        profile = self.game.start().tables.profiles[number]
        shape: Any = "winged" if profile.flies else "infantry"
        body = [f"WS {profile.ws}", f"Toughness {profile.toughness}", save_words(profile.save)]
        if profile.is_vehicle:
            shape = "bomber" if profile.super_heavy else "attack" if getattr(unit, "vtol", False) else "fighter"
            shape, body = shape if profile.flies else "vehicle", [f"Armour {'/'.join(map(str, profile.armour))}"]
        return UnitCard(
            name=profile.name,
            short_name=short_name,
            seat=profile.seat,
            shape=shape,
            radius=profile.radius,
            life=profile.life,
            life_word="structure point" if profile.is_vehicle else "model" if profile.wounds == 1 else "wound",
            figures=[f"BS {profile.bs}", *body, *self._figures(profile), f"{profile.cost:g} points"],
            weapons=armament((gun.changed(arc=profile.mount(gun)) for gun in unit.guns), profile.is_vehicle),
            rules=[],
        )

    def turn(self, state: Battle) -> str:
        return f"Turn {state.turn} of {state.tables.turns}"

    def piece(self, state: Battle, number: int) -> Piece:
        unit, profile = state.units[number], state.tables.profiles[number]
        place, height = self.places[self.game.places(unit.place).name] if unit.life else ("Destroyed", 0)
        carrier = getattr(unit, "carrier", NOBODY) if unit.life else NOBODY
        return Piece(
            at=spot(unit.at) if unit.on_table else None,
            heading=unit.heading,
            height=height,
            trail=[spot(unit.origin), *[spot(unit.corner)] * unit.turned] * (unit.origin != unit.at),
            life=unit.life,
            losses=int(not unit.life),
            weapons=counts_of(profile.guns, unit.weapons),
            carrier=None if carrier == NOBODY else carrier,
            place=place if carrier == NOBODY else f"Aboard {self.names[carrier]}",
            lined_up=self.game.places(unit.place).name == "EDGE",
            status=[word.capitalize() for word in self.game.remarks(state, number)[profile.life > 1 :] if unit.life],
        )

    def objectives(self, state: Any) -> list[Objective]:
        return []

    def score(self, state: Battle, seat: int) -> list[ScoreLine]:
        return [ScoreLine(why=why, points=points) for why, points in self._sources(state, seat) if points]

    def _sources(self, state: Any, seat: int) -> Iterator[tuple[str, float]]:
        for number in state.force(1 - seat):
            left, profile = state.units[number].life, state.tables.profiles[number]
            fate = f"down to {left} of {profile.life}" if left else "destroyed"
            yield f"{profile.name} {fate}", (profile.life - left) * profile.points_per_life

    def life(self, state: Battle, number: int) -> int:
        return state.units[number].life

    def harm(self, state: Battle, shooter: int, target: int) -> float:
        able = state.units[shooter].can_shoot and state.units[shooter].in_play and state.units[target].is_target
        return harm(state, aim(state, shooter, target)) if able else 0

    def question(self, state: Battle, seat: int) -> str:
        return words.question(self.game, state, seat)

    def words(self, state: Battle, seat: int, phase: str, action: int) -> Words:
        return words.for_action(self.game, state, seat, phase, action)

    def target(self, state: Battle, seat: int, action: int) -> int | None:
        if action >= state.tables.first_target:
            return state.target_of(seat, action)
        return state.now.other if state.now.phase in (Decision.SPLIT, Decision.RELEASE, Decision.REROLL) else None

    def spots(self, state: Battle, seat: int, action: int) -> list[Point]:
        return [state.marker] * (state.now.phase == Decision.REROLL)


class AttackRunReader(SkirmishReader):
    places = {  # noqa: RUF012
        "RESERVE": ("In Reserve", 0),
        "AWAY": ("Turning for another run", 0),
        "ARRIVING": ("Arriving", 0),
        "EDGE": ("Lined up", 2),
        "RUN": ("On its run", 2),
        "HOVERING": ("Hovering", 1),
        "LANDED": ("Landed", 0),
        "ABOARD": ("Aboard", 0),
        "GROUND": ("On the ground", 0),
    }

    def _brief(self, seat: int) -> list[str]:
        tables = self.game.start().tables
        where = "in the landing zone" if tables.zone_radius else "on the table"
        prizes = {
            f"Each whole unit that is flown in, and is {where} at the end, scores {{}}.": tables.troops_landed,
            "Each whole unit that is lifted out scores {}.": tables.troops_rescued,
            "Each unit of the Ground side that leaves the flyers alone earns {} a turn.": tables.ground_fire,
        }
        run = "A flyer lines up at an edge in its own turn. In the enemy's it runs in, is shot at, and then attacks."
        return [*(line.format(counted(points, "point")) for line, points in prizes.items() if points), run]

    def _figures(self, profile: Any) -> list[str]:
        return (
            ["Can hover"] * profile.vtol
            + ["Can land"] * profile.lander
            + [f"Carries {profile.capacity}"] * bool(profile.capacity)
        )

    def objectives(self, state: Any) -> list[Objective]:
        tables, effect = state.tables, f"Troops flown in score {state.tables.troops_landed} here at the end."
        zone = Objective(
            name="Landing zone", at=spot(tables.zone), radius=tables.zone_radius, holder=None, effect=effect
        )
        return [zone] * bool(tables.zone_radius)

    def holds(self, state: Any, number: int) -> str | None:
        tables, unit = state.tables, state.units[number]
        cares = tables.profiles[number].airlifted or state.load(number)
        return "the landing zone" if cares and tables.zone_radius and not tables.outside_zone(unit.at) else None

    def _sources(self, state: Any, seat: int) -> Iterator[tuple[str, float]]:
        yield from super()._sources(state, seat)
        yield "Fighting the ground war", state.ground_fire * (seat == GROUND)
        for troops in state.troops(seat):
            if state.units[troops].place == Place.ABOARD:
                yield f"{self.names[troops]} lifted out", state.rescue_points(troops)
            else:
                yield f"{self.names[troops]} flown in", state.landing_points(troops, state.units[troops].at)

    def prospect(self, state: Any, number: int, enemy: int) -> float:
        """A flyer that has only just run in has its pivot still to come."""
        unit = state.units[number]
        if unit.place == Place.LANDED:
            return 0
        if unit.place != Place.RUN or (not state.over and self.game.phases(state.now.phase).name == "TARGET"):
            return self.harm(state, number, enemy)
        pivoted = state.copy()

        def after(turn: int) -> float:
            pivoted.units[number].heading = (unit.heading + turn) % 360
            return self.harm(pivoted, number, enemy)

        return max(map(after, TURNS[::3]))


class AltitudeReader(SkirmishReader):
    places = {  # noqa: RUF012
        "GROUND": ("On the ground", 0),
        "ATTACK": ("Attack Altitude", 1),
        "HIGH": ("High Altitude", 2),
        "RUN": ("On an Attack Run", 2),
        "AWAY": ("Off the table", 0),
    }

    def _brief(self, seat: int) -> list[str]:
        return [
            "Height and speed make a flier hard to hit, and take it further from its targets.",
            "A flier that goes slower than its minimum speed lands, or stalls and falls if it is high.",
        ]

    def _figures(self, profile: Any) -> list[str]:
        return [f'Flies {profile.minimum_speed}–{profile.air_speed}"', f"Size {profile.size}"] * profile.flies


def _terrain(given: scenario.Terrain) -> Terrain:
    piece = given.piece
    effects = {
        f"Gives a {piece.cover}+ cover save.": piece.cover < NEVER,
        f"{counted(piece.storeys, 'level')} high. Troops may climb it.": piece.storeys,
        "Blocks sight.": piece.solid,
        "Dangerous to end a move in.": piece.dangerous,
    }
    kind = given.kind or ("building" if piece.storeys else "dangerous" if piece.dangerous else "crater")
    effect = " ".join(filter(effects.get, effects))
    return Terrain(name=given.name, kind=kind, at=spot(piece.at), radius=piece.radius, effect=effect)

import pytest

from flyer_env.dice import Tape
from flyer_env.errors import InputError
from flyer_env.rules.condition import Crew
from flyer_env.tabletop.damage_tables import (
    FIFTH_EDITION,
    GLANCING,
    PENETRATING,
    WRECK,
    DamageTables,
    Result,
    VehicleState,
    reserve_needs,
    roll_damage,
)

FRESH = VehicleState(1, (1,))
SHAKEN, STUNNED = FRESH._replace(crew=Crew.SHAKEN), FRESH._replace(crew=Crew.STUNNED)
DISARMED, IMMOBILISED = VehicleState(1, (0,)), FRESH._replace(immobilised=True)


def rolled(table, face, vehicle=FRESH, modifier=0, airborne=False):
    return roll_damage(Tape([face, 0]), table, modifier, vehicle, airborne)


def test_each_face_of_each_table():
    stunned = [vehicle._replace(crew=Crew.STUNNED) for vehicle in (FRESH, DISARMED, IMMOBILISED)]
    assert [rolled(GLANCING, face) for face in range(1, 7)] == [SHAKEN, SHAKEN, STUNNED, DISARMED, IMMOBILISED, WRECK]
    assert [rolled(PENETRATING, face) for face in range(1, 7)] == [*stunned, WRECK, WRECK, WRECK]
    assert [rolled(FIFTH_EDITION, face) for face in range(1, 7)] == [
        SHAKEN,
        STUNNED,
        DISARMED,
        IMMOBILISED,
        WRECK,
        WRECK,
    ]


def test_a_modified_roll_stays_on_the_table():
    assert rolled(FIFTH_EDITION, 1, modifier=-2) == SHAKEN
    assert rolled(FIFTH_EDITION, 6, modifier=1) == WRECK


def test_immobilised_destroys_a_flyer_in_the_air():
    assert rolled(GLANCING, 5, airborne=True) == WRECK


def test_a_result_that_cannot_apply_becomes_the_next():
    assert rolled(GLANCING, 4, DISARMED) == DISARMED._replace(immobilised=True)
    assert rolled(GLANCING, 5, IMMOBILISED) == DISARMED._replace(immobilised=True)
    assert rolled(GLANCING, 4, DISARMED._replace(immobilised=True)) == WRECK


def test_a_scenario_can_replace_a_table():
    tables = DamageTables.load({"glancing": ["-", "Shaken", "Weapon lost, stunned", "wrecked", "wrecked", "explodes"]})
    assert tables.glancing[:3] == ((), (Result.SHAKEN,), (Result.WEAPON_LOST, Result.STUNNED))
    assert tables.penetrating == PENETRATING
    with pytest.raises(InputError, match="glancing"):
        DamageTables.load({"glancing": ["shaken"]})


def test_reserves_arrive_ever_more_easily_from_turn_two():
    assert [reserve_needs(turn) for turn in range(1, 7)] == [7, 4, 3, 2, 2, 2]

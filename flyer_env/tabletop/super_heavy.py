"""The damage table of a super-heavy, in the 3rd to 5th editions."""

from enum import StrEnum

CHAIN_REACTION = 6
"""After this total or more it rolls again, with the same modifiers."""
PRIMARY_WEAPON_SAVE = 4


class Blow(StrEnum):
    NO_EFFECT = "no_effect"
    GUN_CREW_SHAKEN = "gun_crew_shaken"
    DRIVER_STUNNED = "driver_stunned"
    WEAPON_LOST = "weapon_lost"
    DRIVE_DAMAGED = "drive_damaged"
    STRUCTURAL_DAMAGE = "structural_damage"


def blow_for(total: int, can_silence: bool, can_halt: bool, armed: bool, mobile: bool) -> Blow:
    """The four flags say whether a 1, a 2, a 3 and a 4 can apply. One that cannot counts as the other of its pair."""
    if total <= 2:
        if can_silence and (total <= 1 or not can_halt):
            return Blow.GUN_CREW_SHAKEN
        return Blow.DRIVER_STUNNED if can_halt else Blow.NO_EFFECT
    if total <= 4 and armed and (total == 3 or not mobile):
        return Blow.WEAPON_LOST
    return Blow.DRIVE_DAMAGED if total <= 4 and mobile else Blow.STRUCTURAL_DAMAGE

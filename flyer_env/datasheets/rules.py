"""Every special rule that a datasheet may name, as data: a rule is the traits that it gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class FlyerTraits(NamedTuple):
    """What a flyer's rules and skills add up to. Numbers add, except that the best of the `ignores_` counts."""

    pursuit: int = 0
    agility: int = 0
    extra_weapons: int = 0
    jink_bonus: int = 0
    cover_bonus: int = 0
    rerolls_jink: bool = False
    first_hit_save: int = 0
    resists_melta: bool = False
    rerolls_missiles: bool = False
    rerolls_penetration: bool = False
    immobilises_on_five: bool = False
    strikes_when_tailing: bool = False
    ignores_shaken: int = 0  # on this many faces of a D6
    ignores_stunned: int = 0
    softens_stunned: bool = False
    daemonforge: bool = False
    rokkit_boostaz: bool = False

    # The rest are told in `skills`. A number that is not a bonus or inches is what a D6 needs, and 0 is none.
    dogfight_agility: int = 0
    pursuit_against_chaos: int = 0
    interception_bonus: int = 0
    closes_in: bool = False

    bs: int = 0
    first_weapon_bs: int = 0
    rerolls_misses: bool = False
    rerolls_ones: bool = False
    rerolls_first_miss: bool = False
    rerolls_penetration_ones: bool = False
    armourbane_on_six: bool = False
    endless_daemonforge: bool = False
    last_volley: bool = False
    spots_within: int = 0
    double_markerlights: bool = False
    extra_range: int = 0
    extra_strength: int = 0
    extra_shots: int = 0

    ignores_hits: int = 0  # an invulnerable save, on this many faces
    shrouded_within: int = 0
    ward: int = 0
    rerolls_first_save: bool = False
    plating: int = 0
    keeps_hull_points: int = 0

    # A Dogfight does not read these. The game around it does.
    boosted_by_wingman: bool = False
    boosted_by_kill: bool = False
    repairs_each: int = 0
    it_will_not_die: bool = False


class WeaponTraits(NamedTuple):
    """What a weapon's rules add up to."""

    misses_flyers: bool = False
    skyfire: bool = False
    unlimited_range: bool = False
    one_use: bool = False
    rapid_fire: bool = False
    ordnance: bool = False
    drone: bool = False
    rerolls_misses: bool = False
    tesla: bool = False
    rending: bool = False
    armourbane: bool = False
    melta: bool = False
    lance: bool = False
    gauss: bool = False
    haywire: bool = False
    ignores_cover: bool = False
    markerlight: bool = False
    gets_hot: bool = False


@dataclass(frozen=True)
class SpecialRule:
    """What `flyer show` says of a rule, and its traits. An elective rule acts when its owner calls on it."""

    summary: str
    traits: Mapping[str, int] = field(default_factory=dict)
    elective: bool = False


def _gives(summary: str, **traits: int) -> SpecialRule:
    return SpecialRule(summary, traits)


def _elective(summary: str, **traits: int) -> SpecialRule:
    return SpecialRule(summary, traits, elective=True)


def _inert(names: str, summary: str = "no effect") -> dict[str, SpecialRule]:
    return dict.fromkeys(names.split(), SpecialRule(summary))


_ON_THE_TABLE = "no effect in a Dogfight; applies on the air war's table"
_OLDER = "no effect in a Dogfight; applies in the older rule systems that have it"
_SECOND_JINK = _gives("re-rolls a failed cover save while Jinking", rerolls_jink=True)
_NOT_AT_FLYERS = _gives("cannot hit a Zooming flyer", misses_flyers=True)

FLYER_RULES: dict[str, SpecialRule] = {
    "high_altitude_fighter": _gives("+1 Pursuit and +1 Agility", pursuit=1, agility=1),
    "ravenwing": _SECOND_JINK,
    "infernum_halo_launcher": _SECOND_JINK,
    "agile": _gives("+1 to the Jink save", jink_bonus=1),
    "stealth": _gives("+1 to the cover save", cover_bonus=1),
    "shrouded": _gives("+2 to the cover save", cover_bonus=2),
    "stikkbomb_flinga": _gives("a 5+ save, once, when its own save is worse", first_hit_save=5),
    "ceramite_plating": _gives("melta weapons gain nothing against it", resists_melta=True),
    "power_of_the_machine_spirit": _gives("fires one more weapon", extra_weapons=1),
    "missile_lock": _gives("re-rolls misses with one-use weapons", rerolls_missiles=True),
    "skyhunter": _gives("re-rolls failed penetration", rerolls_penetration=True),
    "unrelenting_hunter": _gives("its damage rolls of 5 count as 6", immobilises_on_five=True),
    "aerial_strike": _gives('an automatic S7 AP2 hit when tailing within 12"', strikes_when_tailing=True),
    "living_metal": _gives("ignores Shaken", ignores_shaken=6),
    "daemonic_possession": _gives("ignores Shaken and Stunned on 2+", ignores_shaken=5, ignores_stunned=5),
    "spirit_stones": _gives("ignores Shaken on 2+ and Stunned on 4+", ignores_shaken=5, ignores_stunned=3),
    "armoured_cockpit": _gives("ignores Shaken and Stunned on 4+", ignores_shaken=3, ignores_stunned=3),
    "extra_armour": _gives("Stunned becomes Shaken", softens_stunned=True),
    "daemonforge": _elective("re-rolls failed penetration for one volley, at a risk", daemonforge=True),
    "rokkit_boostaz": _elective("Pursuit 6 and Agility 1 for one Dogfight", rokkit_boostaz=True),
    "it_will_not_die": _gives(
        "regains a hull point on 5+ each turn or Aces High round; no effect in a lone Dogfight", it_will_not_die=True
    ),
    **_inert("supersonic vector_dancer strafing_run", _ON_THE_TABLE),
    **_inert(
        "assault_vehicle gitbusta_turret grav_chute_insertion invasion_beams marksmans_eye meteoric_descent "
        "mindshock_pod night_vision precision_shots psychic_pilot pulse_bomb_generator rear_grapples searchlight "
        "skies_of_fury vectored_afterburners waaagh_plane"
    ),
}

WEAPON_RULES: dict[str, SpecialRule] = {
    "blast": _NOT_AT_FLYERS,
    "bomb": _NOT_AT_FLYERS,
    "template": _NOT_AT_FLYERS,
    "skyfire": _gives("full BS at any angle", skyfire=True),
    "dogfight_missile": _gives("unlimited range, and full BS at any angle", unlimited_range=True, skyfire=True),
    "one_use": _gives("spent once fired", one_use=True),
    "rapid_fire": _gives("double shots within half range", rapid_fire=True),
    "ordnance": _gives("best of two penetration dice; no Snap Shots; other weapons Snap Shoot", ordnance=True),
    "interceptor_drone": _gives("fires before the flyers, at its own full BS", drone=True),
    "twin_linked": _gives("re-rolls misses", rerolls_misses=True),
    "tesla": _gives("a 6 to hit is three hits, except on a Snap Shot", tesla=True),
    "rending": _gives("each penetration 6 adds D3", rending=True),
    "armourbane": _gives("2D6 to penetrate", armourbane=True),
    "melta": _gives("2D6 to penetrate within half range", melta=True),
    "lance": _gives("armour above 12 counts as 12", lance=True),
    "gauss": _gives("a penetration 6 at least glances", gauss=True),
    "haywire": _gives("glances on 2–5 and penetrates on 6, whatever the armour", haywire=True),
    "ignores_cover": _gives("allows no cover save", ignores_cover=True),
    "markerlight": _elective("each hit gives the rest of the volley +1 BS", markerlight=True),
    "gets_hot": _gives("a 1 to hit may glance the firer", gets_hot=True),
    **_inert("interceptor poisoned", _ON_THE_TABLE),
    **_inert("aa_mount barrage heavy heavy_store laser low_velocity pintle_mount smart stalling stone", _OLDER),
    **_inert("blind concussive distort_scythe helfrost pinning rift_vortex soul_blaze torrent vast_stasis_anomaly"),
}


def _combined(rules: Iterable[SpecialRule]) -> dict[str, int]:
    traits: dict[str, int] = {}
    for rule in rules:
        for name, value in rule.traits.items():
            best_counts = isinstance(value, bool) or name.startswith("ignores_")
            traits[name] = max(traits.get(name, 0), value) if best_counts else traits.get(name, 0) + value
    return traits


def flyer_traits(rules: Iterable[SpecialRule]) -> FlyerTraits:
    return FlyerTraits(**_combined(rules))  # type: ignore[arg-type]


def weapon_traits(names: Iterable[str]) -> WeaponTraits:
    return WeaponTraits(**_combined(WEAPON_RULES[name] for name in names))  # type: ignore[arg-type]

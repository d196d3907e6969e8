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
    super_heavy: bool = False
    ignores_hits: int = 0  # an invulnerable save, on this many faces
    ignores_glances: int = 0
    ignores_frontal_hits: int = 0
    ignores_interceptors: int = 0
    void_shields: bool = False
    flares: bool = False
    open_topped: bool = False
    easy_target: bool = False
    snap_shots_only: bool = False
    snap_shots_when_zooming: bool = False
    cannot_jink: bool = False
    cannot_shoot: bool = False
    independent_turrets: bool = False
    predator: bool = False
    dogfight_rerolls_ones: bool = False
    air_bs: int = 0
    big_shoota_bs: int = 0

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
    best_of_two: bool = False
    air_to_air: bool = False
    heatseeker: bool = False
    ignores_jink: bool = False
    terminal_tracking: bool = False
    cluster_warhead: bool = False


@dataclass(frozen=True)
class SpecialRule:
    """What `flyer show` says of a rule, and its traits. An elective rule acts when its owner calls on it."""

    summary: str
    traits: Mapping[str, int] = field(default_factory=dict)
    elective: bool = False
    includes: tuple[str, ...] = ()
    """Other rules that it gives. A flyer has each once, however it comes by it."""


def _gives(summary: str, **traits: int) -> SpecialRule:
    return SpecialRule(summary, traits)


def _elective(summary: str, **traits: int) -> SpecialRule:
    return SpecialRule(summary, traits, elective=True)


def _same_as(*names: str) -> SpecialRule:
    return SpecialRule(f"as {' and '.join(names)}", includes=names)


def _invulnerable(needs: int) -> SpecialRule:
    return _gives(f"a {needs}+ invulnerable save", ignores_hits=7 - needs)


def _inert(names: str, summary: str = "no effect") -> dict[str, SpecialRule]:
    return dict.fromkeys(names.split(), SpecialRule(summary))


_ON_THE_TABLE = "no effect in a Dogfight; applies on the air war's table"
_OLDER = "no effect in a Dogfight; applies in the older rule systems that have it"
_NOT_PLAYED = "no effect in a Dogfight; its effect on the air war's table is not played"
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
    "armoured_cockpit": _gives(
        "ignores Shaken and Stunned on 4+; a Bomber in the roll for Attacker", ignores_shaken=3, ignores_stunned=3
    ),
    "extra_armour": _gives("Stunned becomes Shaken", softens_stunned=True),
    "daemonforge": _elective("re-rolls failed penetration for one volley, at a risk", daemonforge=True),
    "rokkit_boostaz": _elective("Pursuit 6 and Agility 1 for one Dogfight", rokkit_boostaz=True),
    "it_will_not_die": _gives(
        "regains a hull point on 5+ each turn or Aces High round; no effect in a lone Dogfight", it_will_not_die=True
    ),
    "invincible_behemoth": _gives(
        "super-heavy: fires every weapon, cannot Jink, and ignores damage results but for D3 more hull points on 7+",
        super_heavy=True,
        cannot_jink=True,
    ),
    **dict.fromkeys(
        ("baleful_aberration", "daemon", "holo_fields", "kustom_force_field", "reinforced_structure"), _invulnerable(5)
    ),
    **dict.fromkeys(("energy_shield", "improved_holo_fields"), _invulnerable(4)),
    "caestus_ram": _gives("a 5+ invulnerable save on its front", ignores_frontal_hits=2),
    "dispersion_shield": _gives("a 6+ invulnerable save, or 5+ against a glance", ignores_hits=1, ignores_glances=2),
    "decoy_launchers": _gives("a 4+ invulnerable save against interceptor weapons", ignores_interceptors=3),
    "dual_void_shield_generator": _gives("two shields of armour 12 take hits first", void_shields=True),
    "flare_launcher": _gives("in one Dogfight, its Jink save is 1 better and invulnerable", flares=True),
    "disruption_pod": _gives("+1 to the cover save", cover_bonus=1),
    "daemonic_resilience": _gives("ignores Shaken and Stunned on 2+", ignores_shaken=5, ignores_stunned=5),
    "daemon_of_nurgle": _same_as("daemon", "shrouded"),
    "evasive": _same_as("agile"),
    "night_shields": _same_as("stealth"),
    "auspex_array": _same_as("strafing_run"),
    "aa_fire": _gives("enemies have full BS against it at any angle", easy_target=True),
    "open_topped": _gives("+1 on damage rolls against it", open_topped=True),
    "improvised_weapon_mount": _gives("fires only Snap Shots", snap_shots_only=True),
    "lynx_sky_hunter": _gives(
        "while Zooming it cannot Jink, and fires only Snap Shots", cannot_jink=True, snap_shots_when_zooming=True
    ),
    "afterburner": _gives("cannot shoot in a Dogfight", cannot_shoot=True),
    "independent_turret_fire": _gives("its independent turrets use no weapon slot", independent_turrets=True),
    "unnatural_predator": _gives("re-rolls penetration 1s against the dearest enemy flyer", predator=True),
    "infrared_targeting": _gives("re-rolls 1s to hit in a Dogfight", dogfight_rerolls_ones=True),
    "flyboss": _gives("BS 3 against Air Targets", air_bs=3),
    "grot_gunner": _gives("its big shootas have BS 3", big_shoota_bs=3),
    "interceptor_drones": _gives("its drones are the weapons with the rule interceptor_drone"),
    "distinctive_paint": _gives("its side, as the air war's Attacker, must use it; list its Ace skill under skills"),
    **_inert(
        "blacksun_filter explosion_of_pus gitbusta_turret grav_chute_insertion independent_machine_spirits "
        "invasion_beams meteoric_descent night_vision pulse_bomb_generator red_paint skies_of_fury strafing_run "
        "supersonic vector_dancer vectored_afterburners",
        _ON_THE_TABLE,
    ),
    **_inert(
        "deep_strike drop_pod_assault heat_blast inertial_guidance_system locator_beacon repair shield_projection "
        "sky_assassin waaagh_plane",
        _NOT_PLAYED,
    ),
    **_inert(
        "assault_vehicle combat_drop frag_assault_launchers infernal_relic marksmans_eye melta_ram mindshock_pod "
        "misericorde orbital_workhorse precision_shots psychic_pilot rear_grapples scout searchlight sky_lift"
    ),
}

FORGE_WORLD_WEAPON_RULES = {
    "air_to_air": _gives("fires only at Air Targets", air_to_air=True),
    "heatseeker": _gives("re-rolls misses against Air Targets", heatseeker=True),
    "auto_targeting": _gives("allows no Jink save", ignores_jink=True),
    "terminal_tracking": _gives("passed cover saves are re-rolled", terminal_tracking=True),
    "cluster_warhead": _gives("a penetrating hit rolls D3 damage dice and keeps the highest", cluster_warhead=True),
}
"""The older rule systems ignore these."""

WEAPON_RULES: dict[str, SpecialRule] = {
    "blast": _NOT_AT_FLYERS,
    "bomb": _NOT_AT_FLYERS,
    "template": _NOT_AT_FLYERS,
    "skyfire": _gives("full BS at any angle", skyfire=True),
    "dogfight_missile": _gives("unlimited range, and full BS at any angle", unlimited_range=True, skyfire=True),
    "one_use": _gives("spent once fired", one_use=True),
    "rapid_fire": _gives("double shots within half range", rapid_fire=True),
    "ordnance": _gives(
        "best of two penetration dice; no Snap Shots; other weapons Snap Shoot", ordnance=True, best_of_two=True
    ),
    "primary_weapon": _gives("best of two penetration dice", best_of_two=True),
    **FORGE_WORLD_WEAPON_RULES,
    "independent_turret": _gives("uses no weapon slot on a flyer with independent_turret_fire"),
    **_inert("bladestorm helfrost rift_vortex soul_blaze vast_stasis_anomaly", _NOT_PLAYED),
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
    **_inert("distort_scythe heavy interceptor poisoned torrent", _ON_THE_TABLE),
    **_inert("aa_mount barrage heavy_store laser low_velocity pintle_mount smart stalling stone", _OLDER),
    **_inert("blind concussive pinning"),
}


PARTS_NOT_PLAYED = {
    "afterburner": "its moves as a Skimmer, and Air Superiority",
    "baleful_aberration": "its shift",
    "flare_launcher": "outside Dogfights",
    "holo_fields": "its loss when Immobilised",
    "improved_holo_fields": "its loss when Immobilised",
    "independent_turret_fire": "split fire",
    "lynx_sky_hunter": "its start and Air Superiority",
}
"""Of the rules that act in a Dogfight, what the air war's table leaves out."""


def not_played_on_a_table(names: Iterable[str]) -> list[str]:
    """Those of these rules, or the parts of them, that the air war's table leaves out."""
    return [
        f"{name} ({PARTS_NOT_PLAYED[name]})" if name in PARTS_NOT_PLAYED else name
        for name in names
        if name in PARTS_NOT_PLAYED or (FLYER_RULES.get(name) or WEAPON_RULES[name]).summary in (_NOT_PLAYED, _OLDER)
    ]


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

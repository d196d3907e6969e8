"""The answers that a set-up form needs."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from flyer_app.forces.forms import FORMS
from flyer_app.forces.lines import Line
from flyer_app.forces.plans import Plan, Prepared, catalogue, prepare
from flyer_app.in_play import duel_in_play
from flyer_app.phrases import label
from flyer_app.service import listing
from flyer_app.service.limits import Limits
from flyer_app.service.loading import Setup, game_of
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas import GameRequest
from flyer_app.service.schemas.setups import ArmyList, ListedFlyer, Menu, MenuFlyer, MenuGame, MenuItem
from flyer_app.summary import caveats
from flyer_env.datasheets import flyers_in, roster
from flyer_env.datasheets.battlescribe import read_army
from flyer_env.datasheets.battlescribe.files import MAX_BYTES
from flyer_env.datasheets.skills import ACE_SKILLS, WING_LEADER_ABILITIES
from flyer_env.errors import InputError
from flyer_env.opponents import SavedAgent

SUGGESTED = "veteran", "generalist", "scripted"
"""A newcomer gets the first of these that can begin at once."""
_LIST = "Army list"


def menu(offered: Mapping[str, SavedAgent], limits: Limits) -> Menu:
    games = [
        MenuGame(
            name=name,
            title=game["title"],
            summary=game["summary"],
            seats=list(FORMS[name].seats),
            missions=[MenuItem(name=key, **mission) for key, mission in game.get("missions", {}).items()],
        )
        for name, game in catalogue().items()
    ]
    flyers = [
        MenuFlyer(
            id=str(sheet.id),
            name=sheet.name,
            faction=sheet.factions[0],
            points=sheet.points,
            forge_world=sheet.id in roster.forge_world_ids(),
        )
        for sheet in flyers_in("everything")
    ]
    skills = [
        MenuItem(name=name, title=label(name), summary=skill.summary)
        for name, skill in (ACE_SKILLS | WING_LEADER_ABILITIES).items()
        if not name.startswith("blank")
    ]
    sizes = {"army_bytes": MAX_BYTES, "body_bytes": limits.body_bytes}
    return Menu(games=games, flyers=flyers, skills=skills, agents=listing.agents(offered), **sizes)


def prepared(plan: Plan) -> Prepared:
    """With what only the game itself can say: whether it is too large, what it ignores, and who can play it."""
    answer = prepare(plan)
    if answer.request is None:
        return answer
    setup = Setup.of(GameRequest(**answer.request))
    try:
        game = game_of(setup)
    except Refusal as refusal:
        return answer.model_copy(update={"request": None, "problem": refusal.cause})
    for force, flyer in zip(answer.forces, duel_in_play(game), strict=False):  # one's numbers may depend on the other
        force.units[0].in_play = flyer
    answer.notes, answer.opponents = caveats(game), listing.opponents(setup)
    answer.slow = [name for name in answer.opponents if listing.is_slow(setup, name)]
    answer.opponent = next(name for name in SUGGESTED if name in answer.opponents and name not in answer.slow)
    return answer


def army_list(content: bytes) -> ArmyList:
    """The importer reads files, so the list is one for a moment, alone in its folder."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, _LIST)).write_bytes(content)
        try:
            army = read_army(path)
        except InputError as error:
            raise Refusal("body", str(error).rpartition(f"{_LIST}: ")[2]) from None
    wings = {place: f"Wing {number}" for number, places in enumerate(army.wings, 1) for place in places}
    flyers = [
        ListedFlyer(
            line=Line(flyer=sheet.model_dump(mode="json"), wing=wings.get(place)), name=sheet.name, points=sheet.points
        )
        for place, (sheet, _) in enumerate(army.flyers)
    ]
    notes = [*army.notes, *(f"{sheet.name}: {note}" for sheet, own in army.flyers for note in own)]
    skipped = [f"{name}: {why}." for name, why in army.skipped]
    return ArmyList(name=army.name, flyers=flyers, skipped=skipped, notes=list(dict.fromkeys(notes)))

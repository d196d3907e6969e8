"""The campaign of the six missions."""

import pytest

from flyer_app.campaign import missions, storage
from flyer_app.campaign.aftermath import after, death_in_the_skies
from flyer_app.campaign.model import MISSIONS, Battle, Campaign, with_pilots
from flyer_app.campaign.simulation import next_dice, simulate
from flyer_env import make_game
from flyer_env.dice import RandomDice, RecordedDice, Tape, odds_of
from flyer_env.games.aces_high import build
from flyer_env.rules.condition import Fate
from tests.env.combat.trials import flyer as plain
from tests.env.combat.trials import gun
from tests.env.games.aces_high.test_aces_high import FIRST_SHOT, SIDE_ON, played


def fought(campaign, *winners, **sortie):
    """The sortie, if any, is in the first of these battles."""
    for number, winner in enumerate(winners):
        sorties = [sortie] if sortie and not number else []
        campaign = after(campaign, Battle.load({"winner": winner, "sorties": sorties}), RandomDice(0))
    return campaign


def side(campaign, name):
    return [pilot for each, pilot in campaign.roster if each == name]


def everyone(campaign):
    return {pilot.name: pilot for _, pilot in campaign.everyone}


@pytest.mark.parametrize(("lost", "dies"), [(Fate.CRASHED, 1 / 2), (Fate.WRECKED, 1 / 6)])
def test_an_aces_chance_of_dying(lost, dies):
    assert odds_of(death_in_the_skies, lost)["kia"] == pytest.approx(dies)


@pytest.mark.parametrize(
    ("results", "winner"),
    [
        ("blue blue blue draw red red", "blue"),
        ("blue blue blue red red red", "red"),
        ("blue red red blue draw draw", "draw"),
    ],
)
def test_more_wins_take_the_campaign_and_the_last_mission_breaks_a_tie(results, winner):
    *first, last = results.split()
    campaign = fought(missions.begin(), *first)
    assert (campaign.winner, fought(campaign, last).winner) == (None, winner)


def test_pilots_are_kept_from_mission_to_mission(tmp_path):
    campaign, path = missions.begin(), tmp_path / "war.yaml"
    name = side(campaign, "red")[-1].name
    campaign = fought(campaign, "red", pilot=name, kills=5, skills="crack_shot")
    for mission in MISSIONS[1:]:
        path.write_text(storage.as_text(path, campaign))
        before, campaign = everyone(campaign), Campaign.load(path)
        assert (campaign.mission, before[name].kills, before[name].skills) == (mission, 5, ("crack_shot",))
        campaign = fought(campaign, "draw")
        assert before.keys() <= everyone(campaign).keys()


def test_a_wounded_ace_rests_for_one_mission():
    campaign = missions.begin()
    aces = with_pilots(campaign.scenario, lambda _, pilot: pilot.model_copy(update={"kills": 5}))
    campaign, name = campaign.model_copy(update={"scenario": aces}), side(campaign, "red")[0].name
    campaign = fought(campaign, "red", pilot=name, lost="crashed", casualty="wia")
    assert campaign.wounded == (name,) and name in [pilot.name for pilot in campaign.resting]
    assert fought(campaign, "red").wounded == ()


def test_aces_high_is_flown_by_the_wardens_best_pilot_who_always_escapes():
    start = missions.begin()
    assert missions.next_battle(fought(start, *["red"] * 4)).random_skill
    name = side(start, "red")[-1].name
    campaign = fought(start, *["red"] * 4, pilot=name, kills=5, skills="crack_shot")
    duel = missions.next_battle(campaign)
    assert [pilot.name for pilot in side(campaign, "red")] == [name]
    assert (duel.skills, duel.random_skill, duel.to_the_death, duel.rounds) == (("crack_shot",), False, True, 20)
    lost = Battle.load({"winner": "blue", "sorties": [{"pilot": name, "lost": "crashed"}]})
    assert everyone(after(campaign, lost, Tape([])))[name].kills == 5
    for seed in range(5):
        battle, _ = simulate(campaign, ("scripted", "scripted"), next_dice(campaign, seed))
        *wing, ace = battle.sorties
        assert ace.kills == sum(sortie.lost == "crashed" for sortie in wing)
        assert sum(sortie.kills for sortie in wing) == (ace.lost == "crashed")
        assert (battle.winner == "blue") == (ace.lost is not None and ace.kills < len(wing))


def test_a_burn_out_in_aces_high_is_nobodys_kill():
    game = build({"ace": plain(gun(), rules=["daemonforge"]), "wing": plain(name="Foe")})
    state = played(game, game.start(), *SIDE_ON, FIRST_SHOT)
    forge = game.action_index(state, 0, "daemonforge"), game.wait
    for rolls, kills in (([1, 1], {}), ([4, 3, 1], {0: 1})):
        assert not game.advance(state, forge, dice := RecordedDice(Tape(rolls))).flyers[0].hull_points
        assert game.kills(dice.events) == kills


def test_the_whole_campaign_from_the_command_line(flyer):
    assert "Next is Mission 1, Fighter Sweep" in flyer("campaign", "new", "war.yaml", "--missions")
    assert "give --winner" in flyer.refusal(
        "campaign", "record", "war.yaml", "--kills", f"{side(missions.begin(), 'red')[0].name}=1"
    )
    assert flyer.json("campaign", "fight", "war.yaml", "--battles", 4, "--seed", 1)["next_mission"] == "aces-high"
    written = flyer.json("campaign", "scenario", "war.yaml", "--out", "next.yaml")
    assert make_game(written["game"], scenario=written["file"]).scenario.to_the_death
    shown = flyer.json("campaign", "fight", "war.yaml", "--battles", 9, "--seed", 1)
    assert [battle["battle"] for battle in shown["log"]] == [5, 6] and shown["winner"]
    assert "The campaign is over" in flyer("campaign", "show", "war.yaml")
    for command in (["fight"], ["record", "--winner", "red"], ["scenario", "--out", "more.yaml"]):
        assert "all been fought" in flyer.refusal("campaign", command[0], "war.yaml", *command[1:])
    assert "no --scenario" in flyer.refusal("campaign", "new", "x.yaml", "--missions", "--scenario", "next.yaml")

"""What a player is told in the Dogfight, Aces High and Orders, and what the coach and `adaptive` say afterwards."""

import pytest

from flyer_app.duels import asker_in, fight_in, scene_of
from flyer_app.duels.fight import chance
from flyer_app.service import coach, match
from flyer_app.service.loading import Setup
from flyer_app.service.schemas import GameRequest
from flyer_env import make_game
from flyer_env.dice import RandomDice
from flyer_env.games.dogfight.state import DEFENDER, PIVOTS, WAIT, Phase, Position, State
from flyer_env.planning.review import SearchReview

GAMES = {
    "electives": ("dogfight", {"attacker": "heldrake", "defender": "razorshark", "electives": True}),
    "interceptor": ("dogfight", {"attacker": "xiphon"}),
    "wing": ("aces-high", {"defender": "dakkajet", "count": 2, "rounds": 3}),
    "to the death": ("aces-high", {"to_the_death": True}),
    "orders": ("orders", {"scenario": "configs/orders.yaml"}),
}


def random_game(game, seed):
    dice, states = RandomDice(seed), [game.start()]
    while not game.is_over(state := states[-1]):
        states.append(
            game.advance(state, tuple(dice.generator.choice(game.legal_actions(state, s)) for s in (0, 1)), dice)
        )
    return states


def played_out(progress, choice=0):
    while not progress.view.over:
        choices = progress.view.choices
        progress = match.move(progress.match, choices[min(choice, len(choices) - 1)].action)
    return progress


@pytest.mark.parametrize("kind", GAMES)
def test_every_decision_is_a_question_and_the_score_adds_up(kind):
    game, scored = make_game(GAMES[kind][0], **GAMES[kind][1]), False
    for seed in range(5):
        *states, end = random_game(game, seed)
        for state, seat in ((state, seat) for state in states for seat in (0, 1)):
            if len(legal := game.legal_actions(state, seat)) > 1:
                asker = asker_in(game, state)
                assert "?" in asker.question(seat)
                assert all(asker.hints(seat, action) for action in legal)
                assert len({asker.label(each, game.action_name(state, seat, each)) for each in legal}) == len(legal)
        score = scene_of(game, end).score
        assert sum(line.payoff for line in score) == pytest.approx(game.payoff(end))
        scored |= bool(score)
    assert scored


@pytest.mark.parametrize("attacker", ["stormhawk", "sun-shark"])
def test_a_pivot_gives_the_exact_chance_of_a_kill(attacker):
    game = make_game(attacker=attacker, defender="dakkajet")
    whole = game.starting_conditions
    fight = fight_in(game, State(Phase.PIVOT, whole, 18, winner=0, lead=True))
    for action, turn in PIVOTS.items():
        own_fire = tuple(fire for fire in game.exchange.order(Position(18, (0, turn)), 0, whole) if fire.seat == 0)
        kills = sum(share for left, share in game.exchange.hull_odds(own_fire, whole).items() if not left[DEFENDER])
        assert f"You kill {chance(kills)}" in fight.hints(0, action)


def test_two_dakkajets_in_an_air_war_keep_their_pilots_names_and_seats():
    blue, red = ({"flyers": [{"flyer": "dakkajet", "name": name}]} for name in ("Skrag", "Grukk"))
    game = make_game("air-war", scenario={"table": False, "blue": blue, "red": red})
    fights = [fight_in(game, state) for seed in range(12) for state in random_game(game, seed)]
    pairs = {tuple((each.name, each.seat) for each in fight.scene().fighters) for fight in fights if fight}
    assert pairs == {(("Skrag", 0), ("Grukk", 1)), (("Grukk", 1), ("Skrag", 0))}


def test_the_coach_tells_the_decisions_of_aces_high_apart():
    setup = Setup.of(GameRequest(game="aces-high", options={"rounds": 3}))
    review, _ = coach.review(played_out(match.begin(setup, None, "scripted", 1), 1).match, None, 45)
    titles = [decision.situation for decision in review.decisions]
    assert review.method == "exact"
    assert titles[0] == "Round 1, against Valkyrie: Interception"
    assert len(set(titles)) == len(titles) > 5
    assert review.value - review.cost + review.gifts + review.guesses + review.dice == pytest.approx(review.payoff)
    costs = sorted((decision.cost for decision in review.decisions), reverse=True)
    assert [review.decisions[index].cost for index in review.costliest] == costs[: len(review.costliest)] != []


@pytest.mark.parametrize(
    ("seat", "pick", "answer"), [("attacker", "Climb", "Head for the Clouds"), ("defender", "Loop", "Climb")]
)
def test_adaptive_notices_the_same_pick_within_four_games(seat, pick, answer):
    progress = played_out(match.begin(Setup.of(GameRequest()), seat, "adaptive:0.1", 1), 1)
    assert progress.view.noticed.habits == []
    for _ in range(3):
        progress = played_out(match.next_game(progress.match), 1)
    noticed = progress.view.noticed
    (habit,) = (each for each in noticed.habits if each.topic == "Interception")
    assert (habit.label, habit.times, habit.out_of, habit.counter.label) == (pick, 4, 4, answer)
    assert habit.counter.chance > 0.5 and habit.counter.nash == habit.nash == pytest.approx(1 / 3)
    assert noticed.cost > 0.03 and 0 < noticed.risk <= 0.1

    match._memories.clear()  # so that the opponent is made again from the record
    next_game = match.next_game(progress.match).match
    mix = match._opponent(next_game).mix(next_game.state, 1 - next_game.seat)
    assert max(mix.values()) == pytest.approx(habit.counter.chance)


def test_a_search_names_a_blunder_and_calls_no_sound_decision_a_mistake():
    game = make_game(attacker="crimson-hunter", defender="dakkajet")
    pivot = State(Phase.PIVOT, game.starting_conditions, 24, winner=0, lead=True)
    head_on, _, side, rear = PIVOTS  # from the side or the rear, it kills several times as often
    turns = [(pivot, (turn, WAIT)) for turn in (side, head_on, rear)]
    review, progress = SearchReview.of(game, turns, 0), [0.0]
    while review.progress < 1:
        review.look_further(game, turns)
        progress.append(review.progress)
    assert progress == sorted(set(progress))
    (mistake,) = review.mistakes
    assert mistake.step == 1 and mistake.best in (side, rear) and mistake.cost > 0.2

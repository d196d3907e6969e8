"""`flyer solve --against`."""

import pytest
from pytest import approx

import flyer_env
from flyer_app.study.habit import frequencies


@pytest.mark.parametrize("agent", ["blind", "uniform", "rookie"])
def test_the_reply_gains_all_that_an_agent_concedes(flyer, agent):
    attacking, defending = flyer.json("solve", "sun-shark", "burna-bommer", "--against", agent)["replies"]
    for reply, other in ((attacking, "defender"), (defending, "attacker")):
        assert reply["gain"] == approx(flyer_env.exploitability(agent, "sun-shark", "burna-bommer", other), abs=1e-9)
        assert -1e-12 < reply["nash_gain"] < reply["gain"]


def test_against_perfect_play_the_reply_gains_and_risks_nothing(flyer):
    for reply in flyer.json("solve", "--against", "nash")["replies"]:
        assert (reply["gain"], reply["risk"]) == approx((0, 0), abs=1e-8)


def test_a_pick_that_is_always_made_is_met_by_the_one_that_beats_it(flyer):
    (reply,) = flyer.json("solve", "--against", "Loop")["replies"]
    opening, solution = reply["decisions"][0], flyer_env.solve()
    matrix = solution.tables[0].matrix
    assert (reply["seat"], opening["policy"]["climb"], opening["habit"]["loop"]) == ("attacker", 1, 1)
    assert reply["payoff"] == approx(matrix[1, 1]) == solution.value + reply["gain"]
    assert reply["risk"] == approx(solution.value - matrix[1].min())


def test_a_limit_on_risk_is_kept_and_used(flyer):
    bold, careful = (
        flyer.json("solve", "--against", "60/20/20", "--seat", "defender", *limit)["replies"][0]
        for limit in ([], ["--risk", 0.02])
    )
    assert 0.019 < careful["risk"] <= 0.02 < bold["risk"]
    assert careful["nash_gain"] + 0.01 < careful["gain"] < bold["gain"]


def test_the_reply_in_the_terminal(flyer):
    shown = " ".join(flyer("solve", "stormhawk", "valkyrie", "--against", "loop=60%, stall").split())
    assert "This reply +0.318 +0.171 0.197" in shown
    assert "Manoeuvre anywhere Side-slip 100.0%" in shown


@pytest.mark.parametrize("typed", ["50/30/20", "50,30,20", "5:3:2", "50% 30% 20%", "0.5, .3, 0.2"])
def test_three_numbers_are_the_habit_at_every_table(typed):
    assert [list(mix) for mix in frequencies(typed).values()] == [approx([0.5, 0.3, 0.2])] * 6


@pytest.mark.parametrize(
    ("typed", "mix"),
    [
        ("Barrel Roll", [0, 1, 0]),
        ("stall = 60 %", [0.2, 0.2, 0.6]),
        ("stall=1, circle=3,barrel-roll=0,", [0.75, 0, 0.25]),
    ],
)
def test_named_picks_are_one_seats_habit_at_one_table(typed, mix):
    assert {place: list(own) for place, own in frequencies(typed).items()} == {("manoeuvre", 1): approx(mix)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--against 50/50", "how often picks 1, 2 and 3"),
        ("--against 0,5/0,3/0,2", "how often picks 1, 2 and 3"),
        ("--against 5/-3/2", "how often picks 1, 2 and 3"),
        ("--against 0/0/0", "cannot all be 0"),
        ("--against loop=3", "give all three picks, or percentages"),
        ("--against loop=70%,dive=40%", "100% at most"),
        ("--against track=1,climb=50%,pursue=2", "not both"),
        ("--against loop=nan", "'nan' should be a count"),
        ("--against lop=60%", "unknown pick 'lop'; the nearest known is 'loop'"),
        ("--against loop,Loop", "given twice"),
        ("--against loop --seat defender", "names only the Defender's picks"),
        ("--against rookei", "the nearest known is 'rookie'"),
        ("--against adaptive", "no fixed policy"),
        ("--against blind --risk nan", "from 0 up"),
        ("--risk 0.1", "need --against"),
        ("--against blind --all", "takes no habit"),
    ],
)
def test_bad_input_gets_one_line(flyer, arguments, cause):
    assert cause in flyer.refusal("solve", *arguments.split())

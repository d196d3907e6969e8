"""`flyer rate`."""

from pathlib import Path

from PIL import Image

import flyer_env

RATE = "rate", "uniform", "nash", "--episodes", 4000, "--seed", 1


def test_it_prints_what_python_returns_with_the_best_first(flyer):
    printed, result = flyer.json(*RATE), flyer_env.rate(["uniform", "nash"], episodes=4000, seed=1)
    assert printed["agents"] == result.agents
    assert all(printed[key] == getattr(result, key).tolist() for key in ("payoffs", "standard_errors", "ratings"))
    best = next(line for line in flyer(*RATE).splitlines() if "1 nash" in line)
    assert f"{result.payoffs[1, 0]:+.4f} ± {result.standard_errors[1, 0]:.4f}" in best


def test_a_heat_map_replaces_only_a_heat_map(flyer):
    flyer(*RATE, "--out", "map.png"), flyer(*RATE, "--out", "map.png")
    with Image.open("map.png") as image:
        assert {(95, 165, 230), (240, 150, 70)} <= {colour for _, colour in image.getcolors(1 << 16)}
    Image.new("RGB", (1, 1)).save("photo.png")
    photo = Path("photo.png").read_bytes()
    assert "--overwrite" in flyer.refusal(*RATE, "--out", "photo.png") and Path("photo.png").read_bytes() == photo
    assert ".png" in flyer.refusal(*RATE, "--out", "map.svg")

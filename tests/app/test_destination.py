import shutil
from pathlib import Path

import pytest
from PIL import Image

from flyer_app.cli import destination as outputs
from flyer_env import InputError

RELEASED = Path(__file__).parents[1] / "data/released"
KINDS = [kind for kind in vars(outputs).values() if isinstance(kind, outputs.Output)]
EXPORTS = "policy-1.json", "policy-1.onnx", "game-1.efg", "table-1.nfg"
PEOPLES_OWN = {
    "page.html": "<!doctype html><title>My army</title>",
    "notes.json": '{"format_version": 1, "game": "dogfight"}',
    "results.csv": "Attacker,Defender,Winner\r\nstormhawk,valkyrie,1\r\n",
    "mine.nfg": 'NFG 1 R "Matching pennies" { "a" "b" } { 2 2 }',
}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_no_other_file_is_replaced_unless_that_is_asked_for(kind, tmp_path):
    for name, text in PEOPLES_OWN.items():
        (tmp_path / name).write_text(text)
    Image.new("P", (2, 2)).save(tmp_path / "holiday.gif", duration=100, loop=0)
    stored = [file for file in RELEASED.rglob("*") if file.is_file() and file.name not in EXPORTS]
    for file in (*tmp_path.iterdir(), *stored):
        with pytest.raises(InputError, match="--overwrite"):
            outputs.destination(file, kind, overwrite=False)
        assert outputs.destination(file, kind, overwrite=True) == file


@pytest.mark.parametrize("name", EXPORTS)
def test_a_released_export_may_be_written_again(name):
    assert outputs.destination(RELEASED / name, outputs.EXPORT, overwrite=False) == RELEASED / name


@pytest.mark.parametrize(
    ("command", "name", "kind"),
    [
        ("report --out", "a.html", outputs.REPORT),
        ("card --out", "a.html", outputs.CARD),
        ("play --seed 1 --record", "a.gif", outputs.RECORDING),
        *(("export --out", f"a.{suffix}", outputs.EXPORT) for suffix in ("json", "onnx", "nfg")),
    ],
)
def test_a_file_is_recognised_only_as_what_it_is(flyer, command, name, kind):
    flyer(*command.split(), name)
    assert [each for each in KINDS if each.recognises(Path(name).read_bytes())] == [kind]


def test_an_export_spares_a_saved_agent_and_refuses_before_it_looks_at_the_flyers(flyer):
    agent = Path(shutil.copy(RELEASED / "table-agent-1.safetensors", "agent.safetensors"))
    assert "--overwrite" in flyer.refusal("export", "nash", "no-such-flyer", "--out", agent)
    assert "is a file, not a folder" in flyer.refusal("export", "--out", agent / "policy.json")
    assert agent.read_bytes() == (RELEASED / "table-agent-1.safetensors").read_bytes()
    flyer("export", "--out", agent, "--overwrite")
    assert agent.read_text().startswith("{")

"""A campaign's file: as people save it, and when saving goes wrong."""

import errno
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from flyer_app.campaign import storage
from flyer_app.campaign.model import Campaign
from flyer_app.cli import main
from flyer_env import InputError
from flyer_env.documents import parse
from flyer_env.files import write_atomically

RELEASED = Path(__file__).parents[1] / "data" / "released"

TIDY = """\
format_version: 1
battles: 2
blue_wins: 1
scenario:
  width: 60
  blue:
    flyers:
      - {name: Ястреб, datasheet: stormhawk, kills: 6, skills: [crack_shot]}
  red:
    flyers:
      - {name: Zog, datasheet: {based_on: dakkajet, bs: 3}}
    ground:
      - {name: Boyz, x: 0, y: 40, models: 10, toughness: 4}
wounded: [Ястреб]
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "campaign.yaml").write_text(TIDY, encoding="utf-8")
    return path


def record(file):
    return main(["campaign", "record", str(file), "--winner", "red", "--kills", "Zog=1"])


@pytest.mark.parametrize(
    "content",
    [
        TIDY.encode("utf-8-sig"),
        TIDY.encode("utf-16"),
        TIDY.replace("\n", "  \r\n").encode(),
        TIDY.replace("blue_wins", "Blue Wins").replace("format_version", "Format version").encode(),
        TIDY.replace("kills: 6", 'KILLS: "6"').replace("60", "60”").encode(),
        TIDY.replace("[crack_shot]", "Crack Shot").replace("{name", "{pilot", 2).encode(),
        TIDY.replace("wounded: [Ястреб]", "wounded: Ястреб\nfallen:\nlog: -").encode(),
    ],
    ids=range(7),
)
def test_a_file_as_people_save_it_gives_the_same_campaign(file, content):
    (typed := file.with_name("typed.yaml")).write_bytes(content)
    assert record(file) == record(typed) == 0
    assert typed.read_bytes() == file.read_bytes()
    assert Campaign.load(typed).pilot("zog").kills == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (TIDY[:150], "not valid YAML"),
        (TIDY.replace("format_version: 1", "format_version: 3\nfleets: 3"), "needs a later flyer-env"),
        (TIDY.replace("format_version: 1\n", ""), "format_version: this field is required"),
        ("blue: {flyers: stormhawk}\nred: {flyers: dakkajet}", "this is a scenario"),
        (TIDY + "battles: 3", "'battles' is given twice"),
        (TIDY.replace("kills: 6", "kills: -6"), "scenario.blue.flyers[0].kills"),
        (TIDY.replace("kills: 6", "kills: .nan"), "should be a whole number"),
        (TIDY.replace("kills: 6", "kils: 6"), "the nearest known is 'kills'"),
        (TIDY.replace("crack_shot", "crack_shoot"), "the nearest known is 'crack_shot'"),
        (TIDY.replace("Zog", "ястреб"), "two pilots are called"),
        (TIDY.replace("[Ястреб]", "[Vex]"), "wounded: unknown pilot 'Vex'"),
        (TIDY.replace("blue_wins: 1", "blue_wins: 3"), "battles: 2 is fewer"),
        (TIDY.replace("Zog", '"Zog\\e[2J"'), "without control characters"),
        (TIDY + "#" * 2**20, "limit of 1 MB"),
        ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)), "aliases"),
    ],
    ids=lambda text: "" if "\n" in text else text,
)
def test_a_bad_file_is_named_with_its_cause_and_left_alone(file, capsys, content, cause):
    file.write_bytes(content.encode())
    assert record(file) == 2
    printed = capsys.readouterr().err
    assert (str(file) in printed, cause in printed, printed.count("\n")) == (True, True, 1), printed
    assert file.read_bytes() == content.encode()


@given(st.text(st.characters(exclude_categories=("Cc", "Cs", "Zl", "Zp")), min_size=1, max_size=100).filter(str.strip))
@example("nULL")
@example("no")
@example("010")
@example("a\N{NO-BREAK SPACE}b")
@example("a: -, b: - #")
@example("*x &y !z 🛩")
def test_any_name_is_saved_as_it_was_typed(name):
    fields = parse(TIDY.encode())
    fields["scenario"]["name"] = fields["scenario"]["red"]["flyers"][0]["name"] = name
    campaign = Campaign.load(fields)
    for path in (Path("campaign.yaml"), Path("campaign.json")):
        saved = parse(storage.as_text(path, campaign).encode(), is_json=path.suffix == ".json")
        assert Campaign.load(saved).scenario.name == name.strip()


@given(st.data())
def test_a_damaged_file_opens_or_names_a_cause(data):
    start = data.draw(st.integers(0, len(TIDY)))
    damaged = (
        TIDY[:start] + data.draw(st.text("-:[]{}&*,0a \n", max_size=3)) + TIDY[start + data.draw(st.integers(0, 30)) :]
    )
    try:
        assert Campaign.load(parse(damaged.encode())).roster
    except InputError as error:
        assert "\n" not in str(error)


def test_a_change_made_meanwhile_is_not_overwritten(file):
    opened = Campaign.load(file)
    assert record(file) == 0
    with pytest.raises(InputError, match="was changed while this command ran"):
        storage.save(file, opened, replacing=opened)
    assert Campaign.load(file).battles == 3


def test_a_full_disk_leaves_the_old_file(file, capsys, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert record(file) == 2
    assert capsys.readouterr() == ("", f"flyer: {file}: No space left on device\n")
    assert (file.read_text(encoding="utf-8"), list(file.parent.iterdir())) == (TIDY, [file])


KILLER = """
import json, os, random, resource, signal, sys, time
from flyer_app.campaign.model import Campaign
from flyer_app.cli import main

def record():
    return main(["campaign", "record", sys.argv[1], "--winner", "red"])

def with_room_for(size, action):  # the kernel cuts the write short, and then kills the process or fails the write
    signal.signal(signal.SIGXFSZ, action)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    return record()

def for_ever():
    while True:
        record()

def in_child(work, *arguments, kill_after=None):
    if not (child := os.fork()):
        os._exit(work(*arguments))
    if kill_after:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), Campaign.load(sys.argv[1]).battles

sys.stdout, results = open(os.devnull, "w"), sys.stdout
record()
random.seed(0)
cut = [in_child(with_room_for, size, action) for action in (signal.SIG_DFL, signal.SIG_IGN) for size in (0, 1, 200)]
json.dump([cut, [in_child(for_ever, kill_after=random.uniform(0.01, 0.15)) for _ in range(12)]], results)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks the processes that it kills")
def test_a_campaign_survives_a_kill_in_mid_save(file):
    done = subprocess.run([sys.executable, "-B", "-c", KILLER, file], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    cut, killed = json.loads(done.stdout)
    assert [(status < 0, status == 2, battles) for status, battles in cut] == [(True, False, 3)] * 3 + [
        (False, True, 3)
    ] * 3
    assert {status for status, _ in killed} == {-9}
    battles = [battles for _, battles in killed]
    assert battles == sorted(battles)
    assert record(file) == 0
    assert Campaign.load(file).battles == battles[-1] + 1


def test_a_released_campaign_opens_and_plays_on(file):
    file.write_bytes((RELEASED / "campaign-1.yaml").read_bytes())
    campaign = Campaign.load(file)
    vex = campaign.pilot("Vex")
    assert (campaign.battles, vex.kills, vex.skills, campaign.wounded) == (3, 5, ("hard_target",), ("Vex",))
    assert [(ace.name, ace.kills) for ace in campaign.fallen] == [("Orsa", 7)]
    assert main(["campaign", "fight", str(file), "--seed", "1"]) == 0
    assert Campaign.load(file).battles == 4


def test_a_released_campaigns_flyers_and_units_keep_their_meaning(file):
    file.write_bytes((RELEASED / "campaign-1-variants.yaml").read_bytes())
    for _ in range(2):
        campaign = Campaign.load(file)
        hawk, vendetta, jet = (pilot.datasheet for _, pilot in campaign.roster)
        assert (hawk.rules, jet.active_rules) == (("extra_armour",), ())
        assert [weapon.count for weapon in vendetta.weapons] == [1, 1]
        for (weapon,) in (jet.weapons, campaign.scenario.red.ground[0].weapons):
            assert (weapon.count, str(weapon.shots), weapon.active_rules) == (1, "1", ())
        assert record(file) == 0


def test_battles_recorded_together_are_all_kept(file, monkeypatch):
    def slowly(*arguments):
        time.sleep(0.05)
        write_atomically(*arguments)

    monkeypatch.setattr(storage, "write_atomically", slowly)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(record, [file] * 4)) == [0] * 4
    assert (Campaign.load(file).pilot("Zog").kills, list(file.parent.iterdir())) == (4, [file])


@pytest.mark.parametrize("command", ["record --winner red", "fight", "new"])
def test_a_command_that_waits_too_long_for_another_is_refused(file, capsys, monkeypatch, command):
    monkeypatch.setattr(storage, "SECONDS_TO_WAIT", 0)
    with storage.locked(file):
        assert main(["campaign", *command.split(), str(file)]) == 2
    assert "another command is changing it" in capsys.readouterr().err
    assert file.read_text(encoding="utf-8") == TIDY


@pytest.mark.parametrize("name", ["next.yaml", "next.json"])
def test_the_next_battle_replaces_only_its_own_kind(file, name):
    def written(*flags):
        return main(["campaign", "scenario", str(file), "--out", str(out), *flags]) == 0

    out = file.with_name(name)
    assert written() and written()
    out.write_bytes((RELEASED / "next-battle-1.yaml").read_bytes())
    assert written()
    for other in (
        TIDY,
        "blue:\n  flyers: [stormhawk]\nred:\n  flyers: [dakkajet]\n",
        "Notes",
        "# mine\n" + out.read_text("utf-8"),
    ):
        out.write_text(other, encoding="utf-8")
        assert not written() and out.read_text(encoding="utf-8") == other
    assert written("--overwrite")


@pytest.mark.parametrize(("typed", "fate"), [("explodes", "exploded"), ("Crash and Burn!", "crashed")])
def test_a_loss_may_be_worded_as_in_the_damage_table(file, typed, fate):
    assert main(["campaign", "record", str(file), "--lost", f"Zog={typed}"]) == 0
    assert Campaign.load(file).log[-1].sorties[0].lost == fate


@pytest.mark.parametrize("command", ["show", "record --winner red", "scenario --out next.yaml"])
def test_what_is_ignored_is_named_in_every_result(file, capsys, monkeypatch, command):
    monkeypatch.chdir(file.parent)
    file.write_text(TIDY.replace("bs: 3", "rules: Scout, ignored_rules: Scout"), encoding="utf-8")
    for flags in ([], ["--json"]):
        assert main(["campaign", *command.split(), str(file), *flags]) == 0
        assert "scout" in capsys.readouterr().out.lower()

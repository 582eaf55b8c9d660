"""The example campaign has what the manual says, and its pack plays with no other file."""

import shutil

from gloam.apps.authoring.checking import check_file
from gloam.apps.cli.authoring import write_pack
from gloam.apps.gauntlet import journey
from gloam.engine import Replay, paths
from gloam.engine.content import read_scenario
from gloam.engine.content.campaigns import read_campaign
from support.gauntlet import fought, on_the_road
from support.helpers import ROOT

EXAMPLE = ROOT / "examples/campaign"


def test_it_is_sound_and_shows_what_a_campaign_can_do():
    verdict = check_file(str(EXAMPLE))
    assert (verdict.kind, verdict.notes) == ("campaign", [])

    campaign = read_campaign(EXAMPLE)
    first, second, _ = campaign.stages
    assert [hero.name for hero in campaign.heroes] == ["Brannoc", "Isolt", "Fenn"]
    assert all(stage.text for stage in campaign.stages)
    assert (first.items, second.tiers) == (("eelskin-coat", "red-draught"), 2)
    assert campaign.carry == ("health", "items", "tiers")

    weir, causeway, abbey = (
        read_scenario(EXAMPLE / f"{name}.toml") for name in ("weir", "causeway", "abbey")
    )
    assert {trap.kind for trap in weir.traps} == {"eel-basket"}
    escort = [(type(goal).__name__, goal.who) for goal in causeway.objectives[:2]]
    assert escort == [("Reach", "Maud"), ("Protect", "Maud")]
    assert (abbey.events[0].when.falls, abbey.events[0].become) == ("The Abbot", "tide-eel")


def test_its_pack_plays_on_after_a_defeat_and_each_replay_has_its_pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(paths, "user_data_path", lambda *_, **__: tmp_path / "data")
    shutil.copytree(EXAMPLE, "bell")
    write_pack("bell", None, force=False)
    shutil.rmtree("bell")

    run = journey.begin(None, 1, campaign=read_campaign("bell.gloampack"))
    for party, art in [
        ("quitter", ["weir.jpg", "mudclaw.svg"]),
        ("tactician", ["causeway.jpg", "maud.svg"]),
        ("tactician", ["abbey.jpg", "abbot.svg", "eel.svg"]),
    ]:
        run = on_the_road(journey.make_camp(run) if run.phase == "spoils" else run)
        fight = fought(run, party, record=True)
        fight.save("fight.gloam")
        carried = set(Replay.read("fight.gloam").header.pictures.values())
        assert [name for name in art if (EXAMPLE / "art" / name).read_bytes() in carried] == art
        run = journey.settle(run, fight)
    assert run.phase == "won"

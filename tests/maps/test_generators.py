import re
from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloam.agents import make_agents, play_out
from gloam.engine import Encounter, GloamError
from gloam.engine.content import read_scenario
from gloam.engine.content.maps import GENERATORS
from support.helpers import python

GROUND = set(".+/o,;%:")
"""What a walker can stand on, once the doors are open."""


def reached_from(start, rows):
    ground = {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile in GROUND}
    reached, edge = {start}, {start}
    while edge:
        around = {(x + i, y + j) for x, y in edge for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        edge = (around & ground) - reached
        reached |= edge
    return reached, ground


@pytest.mark.parametrize("name", GENERATORS)
@settings(max_examples=120)
@given(st.integers(0, 2**63 - 1), st.integers(16, 60), st.integers(12, 45), st.booleans())
def test_every_map_is_connected_and_a_mirrored_one_is_symmetric(name, seed, width, height, mirror):
    scenario = read_scenario(f"{name}:seed={seed},size={width}x{height},mirror={mirror}")
    rows = scenario.map.split("\n")
    red, blue = scenario.creatures[:4], scenario.creatures[4:]
    assert (len(rows[0]), len(rows)) == (width, height)
    reached, ground = reached_from(red[0].at, rows)
    assert reached == ground
    assert len({one.at for one in scenario.creatures}) == 8
    assert {rows[one.at[1]][one.at[0]] for one in (*scenario.creatures, *scenario.lights)} == {"."}
    assert max(abs(a - b) for a, b in zip(red[0].at, blue[0].at, strict=True)) >= 5
    assert scenario.mirror == mirror
    if mirror:

        def twins(things):
            return {(one.kind, (width - 1 - one.at[0], height - 1 - one.at[1])) for one in things}

        assert scenario.map == scenario.map[::-1]
        assert twins(scenario.lights) == {(one.kind, one.at) for one in scenario.lights}
        assert twins(red) == {(one.kind, one.at) for one in blue}


@pytest.mark.parametrize("name", GENERATORS)
def test_both_sides_of_a_mirrored_map_have_the_same_light(name):
    for seed in range(5):
        light = Encounter.load(f"{name}:seed={seed},mirror=true", 1).light_levels()
        assert np.array_equal(light, light[::-1, ::-1])
        assert light.min() < light.max()


@pytest.mark.parametrize(
    ("source", "digest"),
    [
        ("dungeon:seed=7", "c54350b84fd7"),
        ("cave:seed=7", "9c3192ad1c14"),
        ("field:seed=7,mirror=true", "ca1efe4a8027"),
    ],
)
def test_a_seed_gives_the_same_map_everywhere(source, digest):
    scenario = read_scenario(source)
    places = [(one.kind, one.at) for one in (*scenario.lights, *scenario.creatures)]
    assert sha256(f"{scenario.map}{places}".encode()).hexdigest()[:12] == digest
    assert read_scenario(source.replace("7", "8")).map != scenario.map


@pytest.mark.parametrize("name", GENERATORS)
def test_the_sides_find_each_other_and_one_wins(name):
    fight = Encounter.load(f"{name}:seed=7", 1)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, "tactician"), 1))
    assert fight.winner


def test_options_choose_the_sides_and_the_light():
    scenario = read_scenario("Cave: size=20, ambient=Daylight, party=Knight+mage, foes=dire wolf")
    assert (scenario.ambient, len(scenario.map.split())) == ("daylight", 20)
    assert [(one.kind, one.side, one.light) for one in scenario.creatures] == [
        ("knight", "red", ""),
        ("mage", "red", ""),
        ("dire-wolf", "blue", ""),
    ]
    assert [one.light for one in read_scenario("cave").creatures] == ["torch", "", "", ""] * 2


def test_a_scenario_may_have_a_generated_map_and_its_own_creatures(tmp_path):
    path = tmp_path / "den.toml"
    path.write_text(
        'map = "field:seed=3,foes=imp+imp"\nambient = "darkness"\n'
        '[define.creatures.imp]\nextends = "goblin"\n'
    )
    scenario = read_scenario(path)
    assert (scenario.name, scenario.map) == ("den", read_scenario("field:seed=3").map)
    assert [(one.kind, one.light) for one in scenario.creatures[4:]] == [
        ("imp", "torch"),
        ("imp", ""),
    ]
    path.write_text('map = "feild"')
    with pytest.raises(GloamError, match="did you mean 'field'"):
        read_scenario(path)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("cvae:seed=7", "did you mean 'cave'"),
        ("dungon", "did you mean 'dungeon'"),
        ("crypt:seed=7", "only generators and map files take options"),
        ("cave:sede=7", "did you mean 'seed'"),
        ("~nobody-at-all/a.tmx", "no such file"),
        ("cave:7", "name=value"),
        ("cave:seed=1,seed=2", "twice"),
        ("cave:seed=seven", "seed cannot be 'seven'"),
        ("cave:mirror=maybe", "true or false"),
        ("cave:ambient=dusky", "unknown ambient"),
        ("cave:party=knigt", "did you mean 'knight'"),
        ("cave:party=" + "+".join(["bat"] * 25), "1 to 24"),
        ("cave:size=big", "40x30"),
        ("cave:size=1025x20", "1024×1024"),
        ("cave:size=8", "16×12"),
        ("cave:mirror=true,foes=wolf", "both sides are alike"),
    ],
)
def test_a_bad_option_is_explained(source, complaint):
    with pytest.raises(GloamError, match=complaint):
        read_scenario(source)


def test_no_generator_or_importer_is_loaded_until_a_map_is_named():
    code = "import sys, gloam.engine as e; e.Encounter.load('duel', 1); print(*sys.modules)"
    loaded = re.findall(r"content\.maps\.(\w+)", python("-c", code).stdout)
    assert set(loaded) == {"names", "sources", "text", "grid", "pictures"}


def test_yes_means_true():
    assert read_scenario("cave:mirror=Yes") == read_scenario("cave:mirror=true")

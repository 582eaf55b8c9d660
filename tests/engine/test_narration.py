"""The common actions are told as a person would tell them."""

import pytest

from gloam.components.events import StatusChanged, Used
from gloam.engine import TRUTH, Playback
from gloam.engine.replay.narration import describe
from support.arena import Arena, ann, ben, column, define

BESIDE = (2, 1)
HATCH = [
    define("tiles", "hatch", symbol="h", opaque=True, operated_by="hand", becomes="hole"),
    define("tiles", "hole", symbol="H", operated_by="hand", becomes="hatch"),
]
WINCH = [
    define("tiles", "winch", symbol="w", walk=0, operated_by="hand", becomes="wound-winch"),
    define("tiles", "wound-winch", symbol="W", walk=0, operated_by="hand", becomes="winch"),
]


def told(fight, viewpoint=TRUTH, about=Used):
    playback, lines = Playback(fight.encounter.replay, viewpoint), []
    while beat := playback.step():
        if isinstance(beat.event, about):
            lines.append(describe(beat.event, playback.scene, playback.lexicon))
    return [line.removeprefix("ann (red) ") for line in lines]


@pytest.mark.parametrize(
    ("symbol", "extra", "there", "back"),
    [
        ("+", [], "opens the door.", "closes the door."),
        ("!", [], "pulls the lever.", "pulls the lever."),
        ("h", HATCH, "opens the hatch.", "closes the hatch."),
        ("w", WINCH, "works the winch.", "works the winch."),
    ],
)
def test_a_fixture_is_told_by_what_becomes_of_its_tile(symbol, extra, there, back):
    fight = Arena(ann(), ben(), tiles={BESIDE: symbol}, extra=extra, ruleset="two-action")
    fight.use("operate", BESIDE).use("operate", BESIDE)
    assert told(fight) == told(fight, "red") == [there, back]


def test_lights_are_named_and_a_switch_says_which_way():
    fight = Arena(ann(light="lantern"), ben())
    for use in (
        ("aim-lantern", (5, 1)),
        ("open-lantern",),
        ("douse",),
        ("kindle",),
        ("throw-light", BESIDE),
        ("tend-light", BESIDE),
        ("tend-light", BESIDE),
        ("take-light", BESIDE),
        ("drop-light",),
    ):
        fight.use(*use).turn_of("ann")
    assert told(fight) == [
        "aims the lantern toward (5, 1).",
        "lets the lantern shine all around.",
        "puts out the lantern.",
        "lights the lantern.",
        "throws the lantern to (2, 1).",
        "puts out the lantern.",
        "lights the lantern.",
        "picks up the lantern.",
        "sets down the lantern.",
    ]


def test_a_light_is_not_named_where_it_could_be_either_of_two():
    lights = [{"kind": kind, "at": BESIDE} for kind in ("torch", "lamp")]
    assert told(Arena(ann(), ben(), lights=lights).use("take-light", BESIDE)) == [
        "picks up a light."
    ]


def test_crates_standing_searching_speech_and_a_creatures_own_abilities():
    fight = Arena(ann(statuses={"prone": 0}), ben(), tiles={BESIDE: "x"})
    fight.use("stand-up").use("push-crate", BESIDE).use("search").use("bow", "ben").use("shout")
    assert told(fight) == [
        "stands up.",
        "pushes the crate.",
        "looks for hidden enemies.",
        "uses a bow on ben (blue).",
        "calls out.",
    ]


@pytest.mark.parametrize(("wall", "result"), [(column(5), "is hidden."), ({}, "fails to hide.")])
def test_hiding_is_told_with_how_it_went(wall, result):
    fight = Arena(ann(), ben(), tiles=wall).use("hide")
    assert told(fight, "red", Used | StatusChanged) == ["tries to hide.", result]

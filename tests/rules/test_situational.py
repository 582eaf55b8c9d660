"""Pinning, holding a door, choosing a trigger, stowed items, and luck on second rolls."""

import pytest

from gloam.agents.greedy import GreedyAgent
from gloam.agents.tactics import Tactician
from gloam.components.events import Rolled, Said, Spoke
from gloam.engine import ContentError, Encounter, Offer, Use
from support.arena import (
    SLAY,
    Arena,
    ability,
    amy,
    ann,
    ben,
    bob,
    bolt,
    column,
    damage,
    effect,
    item,
    natural,
    scenario_text,
    stats,
    under,
    weapon,
)

DOOR = (5, 1)
WALL = column(5) | {DOOR: "+"}
FORCING = "forcing a held door"


@pytest.mark.rule("ACT-15")
def test_situational_acts_give_way_to_a_creatures_own_abilities():
    plain = list(Arena(ann(), bob()).view().abilities)
    own = plain.index("pin")
    assert plain[own - 2 : own + 2] == ["sword", "bow", "pin", "hold-door"]
    many = [ability(f"trick-{n}", "basic") for n in range(63 - own)]
    crowded = list(Arena(ann(*many), bob()).view().abilities)
    assert (len(crowded), crowded[-1]) == (64, "pin")


@pytest.mark.rule("ACT-17")
@under()
def test_anyone_can_pin(ruleset):
    fight = Arena(ann(), bob(), ruleset=ruleset).use("pin", "bob")
    assert fight.stride() == 0
    assert fight.turn_of("bob").stride() == 0
    assert fight.turn_of("bob").stride() > 0


def held(ruleset="standard", *others):
    creatures = ann(at=(4, 1)), *others, bob(at=(6, 1), strength=2)
    return Arena(*creatures, tiles=WALL, ruleset=ruleset).use("hold-door", DOOR)


def is_open(fight):
    return fight.view().terrain[DOOR].name == "open-door"


@pytest.mark.rule("ACT-16")
@under()
@pytest.mark.parametrize(("die", "opens"), [(12, False), (13, True)])
def test_a_held_door_must_be_forced(ruleset, die, opens):
    fight = held(ruleset)
    assert fight.stride() == 0
    assert is_open(fight.turn_of("bob").use("operate", DOOR, when=natural(die, FORCING))) == opens
    assert fight.events(Rolled, seen_by="red") == []
    assert [said.text for said in fight.events(Said, "red")] == ["The door is forced open."] * opens


@pytest.mark.rule("ACT-16")
def test_a_hold_stops_no_ally_and_ends_with_the_holders_turn():
    fight = held("standard", amy(at=(4, 2))).turn_of("amy").use("operate", DOOR)
    assert is_open(fight) and not fight.rolls(FORCING)
    fight = held().turn_of("ann").turn_of("bob").use("operate", DOOR)
    assert is_open(fight) and not fight.rolls(FORCING)


@pytest.mark.rule("ACT-16")
def test_only_a_closed_door_can_be_held():
    fight = Arena(ann(at=(4, 1)), ben(), tiles={DOOR: "/", (4, 2): "!", (3, 1): "+"})
    assert [fight.can("hold-door", at) for at in (DOOR, (4, 2), (3, 1))] == [False, False, True]


@pytest.mark.rule("ACT-18")
def test_a_strike_waits_for_the_chosen_trigger_alone():
    fight = Arena(ann(), bob(at=(4, 1)), ruleset="precision").use("ready-strike-on-hit")
    assert not fight.turn_of("bob").move((2, 1)).offered("ann")
    assert fight.use("sword", "ann", taking=["ready-strike-on-hit"]).damage == [10, 10]


@pytest.mark.rule("ACT-18")
def test_an_ability_is_prepared_for_one_trigger():
    fight = Arena(ann(), bob()).use("ready-whisper-on-hit")
    assert not fight.can("ready-whisper") and not fight.can("ready-whisper-on-ally-falls")
    assert fight.view().why_not(Use("ready-whisper")) == "it can be used only once a turn"
    assert fight.can("ready-shout")


@pytest.mark.rule("ACT-18")
def test_a_prepared_whisper_is_not_overheard():
    fight = Arena(ann(), amy(), bob(SLAY)).use("ready-whisper-on-ally-falls").turn_of("bob")
    assert not fight.use("sword", "ann").events(Spoke)
    fight.use("slay", "amy")
    assert fight.events(Spoke, seen_by="red") and not fight.events(Spoke, seen_by="blue")


@pytest.mark.rule("ACT-18")
def test_a_prepared_whisper_opens_a_sealed_door():
    fight = Arena(ann(at=(4, 1)), ben(), tiles={DOOR: "?"}).use("ready-whisper")
    assert not is_open(fight)
    assert is_open(fight.to_round(2))


@pytest.mark.parametrize(
    ("tags", "keys", "reason"),
    [
        ("basic", {}, "only a `reaction` or `prepared`"),
        ("reaction", {"trigger": "hit", "other_triggers": ["d20-roll"]}, "one's own roll"),
        ("reaction", {"trigger": "hit", "uses": 1}, "just one trigger"),
    ],
)
def test_a_choice_of_triggers_that_cannot_work_is_refused(tags, keys, reason):
    with pytest.raises(ContentError, match=reason):
        Arena(ann(ability("odd", tags, **{"other_triggers": ["missed"]} | keys)), bob())


AXE = item("axe", "weapon", abilities=[weapon("chop", 20)])
SHIELD = item("board", "weapon", modifiers=stats(**{"physical-armor": 3}))
SLING = item(
    "sling", "weapon", hands=2, abilities=[weapon("hurl", 5, tags="basic weapon", range=9)]
)


def fighter(*stowed, items=(), **keys):
    return ann(armed=False, items=list(items), stowed=list(stowed), **keys)


@pytest.mark.rule("ITM-8")
@under()
def test_drawing_a_weapon_stows_what_is_in_the_way(ruleset):
    fight = Arena(fighter(SLING, items=[AXE, SHIELD]), bob(), ruleset=ruleset)
    assert "hurl" not in fight.view().abilities and fight["ann"].armor.physical == 3
    fight.use("draw-sling")
    assert "chop" not in fight.view().abilities and fight["ann"].armor.physical == 0
    assert fight.use("hurl", "bob").damage == [5]
    assert fight.turn_of("ann").use("draw-axe").use("chop", "bob").damage == [20]
    assert [one.name for one in fight["ann"].kit.stowed] == ["sling", "board"]


@pytest.mark.rule("ITM-8")
@pytest.mark.parametrize(
    ("ruleset", "left"), [("standard", {"basic": 2, "free": 0}), ("two-action", {"action": 2})]
)
def test_what_drawing_costs(ruleset, left):
    actions = Arena(fighter(AXE), bob(), ruleset=ruleset).use("draw-axe")["ann"].actions
    assert {slot: getattr(actions, slot) for slot in left} == left


@pytest.mark.rule("ITM-8")
def test_an_elixir_replaces_the_last_and_outlasts_a_save():
    old, new = (item(n, "elixir", modifiers=stats(health=h)) for n, h in (("a", 5), ("b", 9)))
    fight = Arena(fighter(new, AXE, items=[old]), bob()).use("drink-b")
    health = fight["ann"].health
    assert (health.current, health.maximum, fight["ann"].profile.items) == (55, 59, ("b",))
    again = Encounter.from_json(fight.encounter.to_json())
    again.apply(Use("draw-axe"))
    assert again.view("red").actor.profile.items == ("b", "axe")


@pytest.mark.rule("ITM-8")
def test_a_book_past_the_limit_ends_the_oldest():
    fight = Arena(fighter("notes-on-the-dark", items=["sergeants-drill-book"]), bob())
    assert set(fight.statuses("ann")) == {"well-drilled"}
    assert set(fight.use("read-notes-on-the-dark").statuses("ann")) == {"night-eyed"}


@pytest.mark.rule("ITM-8")
def test_a_focus_works_once_it_is_out():
    fight = Arena(ann(stowed=["whetting-rune"]), bob())
    assert fight.use("sword", "bob").damage == [10]
    assert fight.turn_of("ann").use("take-out-whetting-rune").use("sword", "bob").damage == [11]


@pytest.mark.rule("ITM-8")
@pytest.mark.parametrize(
    ("stowed", "reason"),
    [
        ([item("cap", "head")], "cap is no weapon, book, elixir or focus"),
        ([item("orb", "focus", attunement=2)], "2 attunement slots"),
        (["longbo"], "longbow"),
    ],
)
def test_what_cannot_be_stowed_is_refused(stowed, reason):
    with pytest.raises(ContentError, match=reason):
        Arena(fighter(*stowed), bob())


@pytest.mark.parametrize("agent", [GreedyAgent, Tactician])
@pytest.mark.parametrize(("at", "draws"), [((2, 1), False), ((8, 1), True)])
def test_agents_draw_the_weapon_for_the_range(agent, at, draws):
    view = Arena(fighter(SLING, items=[AXE]), bob(at=at)).view()
    assert (agent(0).choose(view) == Use("draw-sling")) == draws


AGAIN = ability("again", "quiet", effect("reroll"), trigger="failed-hit")
ZAP = bolt("zap", damage(1))


def luck_in_each_roll(fight):
    return [[n for source, n in roll.modifiers if "luck" in source] for roll in fight.rolls("hit")]


@pytest.mark.rule("LCK-9")
@pytest.mark.parametrize(
    ("taking", "added"),
    [
        (["luck", "again", "luck"], [[3], [3]]),
        (["luck", "again"], [[3], []]),
    ],
)
def test_a_reroll_has_luck_of_its_own(taking, added):
    fight = Arena(ann(ZAP, AGAIN, luck=3), bob(warding=100))
    points = fight["ann"].luck.points
    fight.use("zap", "bob", taking=taking)
    assert luck_in_each_roll(fight) == added
    assert fight["ann"].luck.points == points - sum(map(len, added))


@pytest.mark.rule("LCK-9")
def test_bad_luck_follows_a_reroll():
    fight = Arena(ann(ZAP, AGAIN, luck=-3), bob(warding=100)).use("zap", "bob", taking=["again"])
    assert luck_in_each_roll(fight) == [[-3], [-3]]


def tied(fight):
    return fight["ann"].initiative.value == fight["bob"].initiative.value


@pytest.mark.rule("LCK-9")
def test_luck_can_win_a_roll_off():
    text, asked = scenario_text(ann(luck=30), bob(), ordered=False), 0
    for seed in range(120):
        fight = Encounter.from_toml(text, seed)
        fight.apply(fight.view("red").legal_actions[0])
        if isinstance((view := fight.view(fight.side_to_act)).decision, Offer):
            assert view.sample(seed).view("red").decision == view.decision
            fight = Encounter.from_json(fight.to_json())
            fight.apply(Use("luck"))
            assert fight.side_to_act == "red"
            asked += 1
    assert asked


@pytest.mark.rule("LCK-9")
@pytest.mark.parametrize(("tiles", "rolled"), [({}, True), (column(5), False)])
def test_a_roll_off_does_not_tell_of_an_unseen_rival(tiles, rolled):
    fight = Arena(ann(luck=3), bob(at=(9, 1)), tiles=tiles, ordered=False, when=tied)
    assert bool(fight.rolls("roll-off")) == rolled

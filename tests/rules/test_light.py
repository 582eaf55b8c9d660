"""Light and sight."""

from random import Random

import pytest

from gloam.components.events import Damaged
from support.arena import (
    MEND,
    SLAY,
    Arena,
    amy,
    ann,
    ben,
    bob,
    column,
    define,
    stats,
    total,
    under,
)

AMBIENTS = ("deeper-darkness", "darkness", "dim", "normal", "daylight", "bright")
MIDDLE = (14, 14)


def lit(*lights, ambient="darkness", size=(41, 29), **keys):
    """A field with these lights, each a kind or `(kind, cell)`."""
    pairs = [light if isinstance(light, tuple) else (light, MIDDLE) for light in lights]
    placed = [{"kind": name, "at": at} for name, at in pairs]
    return Arena(ann(), bob(), ambient=ambient, size=size, lights=placed, **keys)


def cells_at(fight, level):
    """As offsets from the middle."""
    rows, columns = (fight.encounter.light_levels() >= AMBIENTS.index(level)).nonzero()
    return {(int(x) - MIDDLE[0], int(y) - MIDDLE[1]) for x, y in zip(columns, rows, strict=True)}


def disc(radius):
    span = range(-radius, radius + 1)
    return {(x, y) for x in span for y in span if x * x + y * y <= radius * radius + radius}


@pytest.mark.rule("LIT-1")
@pytest.mark.parametrize(("level", "name"), list(enumerate(AMBIENTS)))
def test_the_six_levels(level, name):
    assert (Arena(ann(), bob(), ambient=name).encounter.light_levels() == level).all()


@pytest.mark.rule("LIT-1")
def test_the_ambient_level_follows_the_time_of_day():
    dusk = [{"round": 2, "ambient": "dim"}, {"round": 4, "ambient": "darkness"}]
    fight = Arena(ann(), bob(), ambient="daylight", changes=dusk)
    levels = [fight.light(9, 5)] + [fight.to_round(n).light(9, 5) for n in (2, 3, 4)]
    assert levels == ["daylight", "dim", "dim", "darkness"]


@pytest.mark.rule("LIT-2", "LIT-3")
@pytest.mark.parametrize(
    ("ambient", "lights", "level"),
    [
        ("daylight", ["shadow"], "darkness"),
        ("daylight", ["shadow", "gloom"], "deeper-darkness"),
        ("deeper-darkness", ["shadow"], "deeper-darkness"),
        ("daylight", ["shadow", "torch"], "normal"),
        ("darkness", ["torch", "sunburst"], "bright"),
        ("darkness", [("torch", (20, 14)), ("torch", (8, 14))], "dim"),
        ("darkness", [("torch", (20, 14)), "lamp"], "normal"),
        ("deeper-darkness", ["lantern"], "deeper-darkness"),
        ("deeper-darkness", ["glowstone"], "normal"),
        ("normal", ["gloom", "torch"], "deeper-darkness"),
        ("normal", ["gloom", "witchlight"], "normal"),
        ("normal", ["gloom", "sunburst"], "bright"),
        ("normal", ["abyss", "witchlight"], "deeper-darkness"),
        ("normal", ["abyss", "gloom", "witchlight"], "deeper-darkness"),
        ("normal", ["abyss", "sunburst"], "bright"),
        ("normal", ["gloom", "torch", ("witchlight", (19, 14))], "dim"),
    ],
)
def test_sources_that_overlap_in_either_order(ambient, lights, level):
    assert lit(*lights, ambient=ambient).light(*MIDDLE) == level
    assert lit(*reversed(lights), ambient=ambient).light(*MIDDLE) == level


@pytest.mark.rule("LIT-3")
def test_a_magical_light_states_its_own_radii_and_tier():
    wisp = define("lights", "test-wisp", radius=1, dim_radius=5, tier=1)
    fight = lit(wisp, ambient="deeper-darkness")
    assert (cells_at(fight, "normal"), cells_at(fight, "darkness")) == (disc(1), disc(5))


@pytest.mark.rule("LIT-4", "LIT-7")
@pytest.mark.parametrize(
    ("name", "normal", "dim"), [("lamp", 3, 6), ("torch", 4, 8), ("lantern", 6, 12)]
)
def test_ordinary_lights(name, normal, dim):
    fight = lit(name)
    assert (cells_at(fight, "normal"), cells_at(fight, "dim")) == (disc(normal), disc(dim))
    assert not cells_at(fight, "daylight")


@pytest.mark.rule("LIT-4")
@pytest.mark.parametrize("level", [3, 4, 5])
def test_a_light_never_lowers_a_level(level):
    assert (lit("torch", "candle", ambient=AMBIENTS[level]).encounter.light_levels() == level).all()


@pytest.mark.rule("LIT-5")
def test_a_candle_works_only_in_dim_light():
    assert cells_at(lit("candle", ambient="dim"), "normal") == disc(1)
    assert not cells_at(lit("candle", ambient="darkness"), "dim")


@pytest.mark.rule("LIT-5")
def test_a_candle_lights_only_its_dim_neighbours():
    fight = lit("torch", ("candle", (22, 14)))
    assert [fight.light(x, 14) for x in range(20, 24)] == ["dim", "normal", "normal", "darkness"]


@pytest.mark.rule("LIT-6")
def test_a_focused_lantern_reaches_twice_as_far_in_a_narrow_cone():
    hero = ann(at=MIDDLE, light="lantern")
    fight = Arena(hero, bob(), ambient="darkness", size=(41, 29)).use("aim-lantern", (17, 14))
    cone = {(x, y) for x, y in disc(24) if abs(y) <= x * 0.26795}  # tan 15°
    assert (cells_at(fight, "dim"), cells_at(fight, "normal")) == (cone, cone & disc(12))
    assert cells_at(fight.turn_of("ann").use("open-lantern"), "dim") == disc(12)


@pytest.mark.rule("LIT-6")
def test_a_torch_cannot_be_focused():
    assert not Arena(ann(light="torch"), bob()).can("aim-lantern", (4, 1))


@pytest.mark.rule("LIT-7")
def test_walls_and_closed_doors_stop_light_and_sight():
    tiles = column(2) | {(2, 1): "+"}
    fight = Arena(ann(light="torch"), bob(at=(4, 1)), ambient="darkness", tiles=tiles)
    assert (fight.light(4, 1), fight.sees("blue", "ann")) == ("darkness", False)
    fight.use("operate", (2, 1))
    assert (fight.light(4, 1), fight.sees("blue", "ann")) == ("normal", True)
    assert fight.light(3, 5) == "darkness"
    fight.turn_of("ann").use("operate", (2, 1))
    assert (fight.light(4, 1), fight.sees("blue", "ann")) == ("darkness", False)


@pytest.mark.rule("LIT-7")
def test_sight_is_symmetric():
    dice, outcomes = Random(1), set()
    for _ in range(40):
        here, there, *walls = dice.sample([(x, y) for x in range(12) for y in range(8)], 16)
        fight = Arena(ann(at=here), bob(at=there), tiles=dict.fromkeys(walls, "#"))
        seen = fight.sees("red", "bob")
        assert fight.sees("blue", "ann") == fight.can("bow", "bob") == seen
        outcomes.add(seen)
    assert outcomes == {True, False}


@pytest.mark.rule("LIT-7", "MOV-3")
def test_light_follows_its_bearer_cell_by_cell():
    corridor = {(x, y): "#" for x in range(30) for y in (0, 2)}
    fight = Arena(ann(light="torch"), bob(at=(12, 1)), ambient="darkness", tiles=corridor)
    assert fight.move((7, 1))["ann"].at == (4, 1)
    assert [fight.light(x, 1) for x in (8, 9, 12, 13)] == ["normal", "dim", "dim", "darkness"]


@pytest.mark.rule("LIT-7")
def test_a_change_of_light_shows_at_once():
    fight = Arena(ann(light="torch"), bob(at=(14, 1)), ambient="darkness")
    assert not fight.use("douse").sees("blue", "ann")
    assert fight.use("kindle").sees("blue", "ann")
    assert not fight.sees("red", "bob")
    assert fight.use("throw-light", (7, 1)).sees("red", "bob")
    assert (fight.light(7, 1), fight.light(1, 1)) == ("normal", "dim")


@pytest.mark.rule("LIT-7")
def test_a_wall_shows_only_the_light_on_the_viewers_side():
    fight = Arena(
        ann(darkvision=True), bob(at=(5, 1), light="torch"), ambient="darkness", tiles=column(4)
    )
    assert [fight.view(side).light[1, 4] for side in ("red", "blue")] == [1, 3]


@pytest.mark.rule("LIT-3", "LIT-8", "LIT-9", "HIT-4")
@under()
@pytest.mark.parametrize(
    ("ambient", "chance"), [("dim", 20), ("darkness", 50), ("deeper-darkness", 50)]
)
def test_concealment_spoils_that_share_of_hits(ruleset, ambient, chance):
    def shoot(d100):
        fight = Arena(ann(), bob(), ruleset=ruleset, ambient=ambient)
        return fight.use(
            "sword", "bob", when=lambda f: [r.kept for r in f.rolls("miss chance")] == [d100]
        )

    spoilt, spared = shoot(101 - chance), shoot(100 - chance)
    assert (spoilt.miss_chance, spoilt.misses, spoilt.damage) == (chance, ["concealment"], [])
    assert (spared.misses, len(spared.damage)) == ([], 1)


@pytest.mark.rule("LIT-8")
def test_it_is_the_light_on_the_target_that_counts():
    fight = Arena(ann(light="torch"), bob(at=(7, 1)), ambient="darkness")
    assert (fight.use("bow", "bob").miss_chance, len(fight.roll().dice)) == (20, 1)
    assert fight.end_turn().use("bow", "ann").miss_chance == 0


@pytest.mark.rule("LIT-3", "LIT-9")
@pytest.mark.parametrize("ambient", ["darkness", "deeper-darkness"])
def test_in_darkness_only_the_adjacent_are_noticed(ambient):
    fight = Arena(ann(), bob(at=(2, 2)), ben(at=(3, 1)), ambient=ambient)
    assert (fight.sees("red", "bob"), fight.sees("red", "ben")) == (True, False)


@pytest.mark.rule("LIT-9", "HIT-7")
@under("standard", "precision")
def test_darkness_gives_disadvantage(ruleset):
    fight = Arena(ann(), bob(), ambient="darkness", ruleset=ruleset)
    fight.use("sword", "bob", when=lambda f: f.roll().dice[0] > f.roll().dice[-1])
    assert fight.roll().kept == fight.roll().dice[1]


@pytest.mark.rule("LIT-9")
def test_lit_cells_are_seen_from_any_distance():
    fight = Arena(ann(), bob(at=(198, 1), light="lamp"), ambient="darkness", size=(200, 3))
    assert (fight.sees("red", "bob"), fight.sees("blue", "ann")) == (True, False)


@pytest.mark.rule("LIT-10", "MOV-1")
@pytest.mark.parametrize("ambient", ["darkness", "deeper-darkness"])
@pytest.mark.parametrize(
    ("darkvision", "near", "far"),
    [(True, (13, 1), (14, 1)), (True, (13, 4), (13, 5)), (3, (4, 1), (5, 1))],
)
def test_darkvision_works_within_its_range(ambient, darkvision, near, far):
    fight = Arena(ann(darkvision=darkvision), bob(at=near), ben(at=far), ambient=ambient)
    assert (fight.sees("red", "bob"), fight.sees("red", "ben")) == (True, False)
    assert (fight.use("bow", "bob").miss_chance, len(fight.roll().dice)) == (0, 1)


@pytest.mark.rule("LIT-10")
def test_darkvision_removes_the_concealment_of_dim_light_within_its_range():
    fight = Arena(ann(darkvision=True), bob(at=(13, 1)), ben(at=(14, 3)), ambient="dim")
    assert [fight.use("bow", name).miss_chance for name in ("bob", "ben")] == [0, 20]


@pytest.mark.rule("LIT-10")
def test_darkvision_helps_only_its_owner_to_hit():
    fight = Arena(ann(), amy(darkvision=True), bob(at=(6, 1)), ambient="darkness")
    assert (fight.use("bow", "bob").miss_chance, len(fight.roll().dice)) == (50, 2)


@pytest.mark.rule("LIT-11")
@pytest.mark.parametrize("ambient", ["normal", "daylight", "bright"])
@pytest.mark.parametrize(
    ("flags", "hit", "perception"),
    [
        ([], {}, {}),
        (["light-sensitive"], {"daylight": -1, "bright": -1}, {"daylight": -1, "bright": -1}),
        (["light-blind"], {"bright": -5}, {}),
    ],
)
def test_who_is_hindered_by_light(ambient, flags, hit, perception):
    fight = Arena(ann(flags=flags), bob(), ben(), ambient=ambient)
    assert (fight.use("sword", "bob").bonus, fight.miss_chance) == (hit.get(ambient, 0), 0)
    assert total(fight.use("search").roll("search").modifiers) == perception.get(ambient, 0)
    assert fight.sees("red", "ben") == (hit.get(ambient) != -5)


@pytest.mark.rule("LIT-11")
def test_light_blindness_ends_outside_bright_light():
    flare = [{"kind": "sunburst", "at": (1, 1)}]
    fight = Arena(ann(flags=["light-blind"], at=(5, 1)), ben(), lights=flare)
    assert not fight.sees("red", "ben")
    assert fight.move((6, 1)).use("bow", "ben").bonus == 0


@pytest.mark.rule("LIT-12")
@under()
def test_sunlight_burns_the_vulnerable_each_start_phase(ruleset):
    vampire = bob(flags=["sun-vulnerable"], modifiers=stats(physical_armor=9, magical_armor=9))
    fight = Arena(ann(), vampire, ambient="daylight", sun=True, ruleset=ruleset)
    assert [(blow.source, blow.lost) for blow in fight.events(Damaged)] == [("sunlight", 5)]
    assert (fight.to_round(3).health("bob"), fight.health("ann")) == (35, 50)


@pytest.mark.rule("LIT-12")
@pytest.mark.parametrize(
    "keys",
    [
        {"ambient": "daylight"},
        {"ambient": "bright"},
        {"ambient": "darkness", "lights": [{"kind": "sunburst", "at": (2, 1)}]},
        {"ambient": "daylight", "sun": True, "tiles": {(2, 1): ":"}},
        {"ambient": "daylight", "sun": True, "lights": [{"kind": "shadow", "at": (2, 1)}]},
    ],
)
def test_other_light_and_shade_do_not_burn(keys):
    assert Arena(ann(), bob(flags=["sun-vulnerable"]), **keys).to_round(3).health("bob") == 50


@pytest.mark.rule("LIT-13")
def test_a_side_sees_by_its_conscious_creatures_and_remembers():
    fight = Arena(ann(), amy(at=(7, 1)), bob(SLAY, at=(9, 1)), tiles=column(4))
    assert fight.sees("red", "bob")
    fight.turn_of("bob").use("slay", "amy").move((12, 1))
    assert (fight.sees("red", "bob"), fight.remembered("red")) == (False, [(9, 1)])


@pytest.mark.rule("LIT-13")
def test_a_side_knows_the_fixed_terrain_that_it_cannot_see():
    view = Arena(ann(), ben(), ambient="darkness", tiles={(25, 5): "#"}).view("red")
    assert (view.terrain[25, 5].name, view.light[5, 25]) == ("wall", -1)


@pytest.mark.rule("LIT-13")
def test_a_door_that_opens_out_of_sight_is_believed_shut():
    fight = Arena(ann(), ben(), ambient="darkness", tiles={(21, 6): "+"})
    fight.end_turn().use("operate", (21, 6))
    assert [fight.view(s).terrain[21, 6].name for s in ("red", "blue")] == ["door", "open-door"]


@pytest.mark.rule("LIT-13")
@under()
def test_an_attacker_gives_away_a_cell_that_can_then_be_attacked(ruleset):
    fight = Arena(ann(darkvision=True), bob(at=(9, 1)), ambient="darkness", ruleset=ruleset)
    assert fight.remembered("blue") == []
    assert fight.use("bow", "bob").remembered("blue") == [(1, 1)]
    fight.end_turn().use("bow", (1, 1))
    assert (fight.miss_chance, fight.damage, fight.sees("blue", "ann")) == (50, [10], False)


@pytest.mark.rule("LIT-13")
def test_an_attack_on_a_cell_that_was_left_hits_nothing():
    fight = Arena(ann(darkvision=True), bob(at=(9, 1)), ambient="darkness")
    fight.use("bow", "bob").move((1, 3)).end_turn()
    assert not fight.can("bow", "ann")
    assert fight.use("bow", (1, 1)).damage == []


@pytest.mark.rule("LIT-13")
def test_a_creature_in_sight_is_an_open_book():
    fight = Arena(ann(), bob(MEND, wounded_to=17, statuses={"poison": 4}))
    seen, truth = fight.view("red").enemies[0], fight["bob"]
    assert (seen.health, seen.statuses, seen.profile) == (
        truth.health,
        truth.statuses,
        truth.profile,
    )

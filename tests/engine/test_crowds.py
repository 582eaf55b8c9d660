"""What is kept up to date piecemeal, or looked for only nearby, against the long way round."""

from collections import Counter
from random import Random

import pytest

from gloam.agents import make_agent
from gloam.components.creature import Status
from gloam.components.steps import RollOff
from gloam.engine import Encounter, GloamError, Turn, View
from gloam.engine.schedule import build_world
from gloam.systems.mechanics import deciding
from gloam.systems.rules import legality
from gloam.systems.rules.statuses import with_statuses
from gloam.systems.vision.kernels import has_line
from gloam.systems.world.observation import observation_of
from gloam.systems.world.perception import reveal_position
from support.arena import bolt, creature, damage, effect, inflict, kind, scenario_text, spell
from support.invariants import check_sight, wild_choice

SIZE, CREATURES, LAMPS, DECISIONS = 70, 40, 30, 1000
SIDES = ("red", "blue", "green")
LIGHTS = ("torch", "torch", "lamp", "lantern", "candle", "glowstone", "sunburst", "gloom")
SHORT = {"tags": "costless undefendable", "range": 9}
TRICKS = (
    bolt("slay", damage(1000), **SHORT),
    bolt("beguile", inflict("charm", 3), **SHORT),
    bolt("dazzle", inflict("blinded", 2), **SHORT),
    spell("darken", effect("light", light="gloom", rounds=1), range=9),
    spell("call", effect("summon", kind=kind("imp", light="torch")), range=4, uses=1),
    spell(
        "glow", effect("light", light="torch"), tags="costless concentration", range=3, duration=2
    ),
    spell("blink", effect("teleport"), range=20),
    spell("veil", inflict("invisible", 2, on="self"), target="self", range=1),
    spell("fade", inflict("hidden", on="self"), tags="costless quiet", target="self", range=1),
)
EYES = ({}, {}, {"darkvision": 5}, {"flags": ["keen"]})


def crowd(seed, ruleset, unlit=0, **eyes):
    """Rooms with many doors, so that sight is short beside the map. Half the crowd is in a knot."""
    random = Random(seed)
    cells = [(x, y) for x in range(SIZE) for y in range(SIZE)]
    walls = {at: random.choice("##+/.") for at in cells if 11 in (at[0] % 12, at[1] % 12)}
    clutter = {at: random.choice("#x+") for at in random.sample(cells, 400)}
    tiles = clutter | walls
    free = random.sample([at for at in cells if at not in tiles], 2000)
    knot = [at for at in free if max(at) < 22][: CREATURES // 2]
    places = knot + [at for at in free if at not in knot]
    creatures = [
        creature(
            f"one-{n}",
            *random.sample(TRICKS, 3),
            side=SIDES[n % 3],
            at=places[n],
            armed=False,
            **(eyes if n == 0 else random.choice(EYES)),
            **({"light": random.choice(LIGHTS[:5])} if n % 2 else {}),
        )
        for n in range(CREATURES)
    ]
    beside = [(x + 1, y) for x, y in places[:LAMPS]]
    spots = [at if at in free else places[-n] for n, at in enumerate(beside, start=1)]
    lights = [{"kind": random.choice(LIGHTS), "at": at} for at in spots]
    lights += [{"kind": "torch", "at": at, "lit": False} for at in places[100 : 100 + unlit]]
    keys = {"size": (SIZE, SIZE), "tiles": tiles, "lights": lights, "ambient": "darkness"}
    return Encounter.from_toml(scenario_text(*creatures, **keys), seed, ruleset)


def afresh(fight):
    """The same components, with none of the caches."""
    with build_world(fight._world.rules, fight._world.snapshot()) as world:
        world.optics.update_watchers()
    return Encounter(world)


def check_near(fight, at, distance):
    gaps = {c.id: max(abs(c.at.x - at.x), abs(c.at.y - at.y)) for c in fight.creatures if c.on_map}
    with fight._world as world:
        assert [c.id for c in world.near(at, distance)] == [n for n in gaps if gaps[n] <= distance]


def check_foes_in_line(fight):
    standing = [c for c in fight.creatures if c.on_map]
    with fight._world as world:
        clear = world.optics._clear
        for one in standing:
            foes = [c for c in standing if c.conscious and c.serves != one.serves]
            in_line = [c.id for c in foes if has_line(clear, *c.at, *one.at)]
            assert world.optics.foes_in_line(one.id) == in_line


def what_there_is(fight):
    world, creatures = fight._world, fight.creatures
    yield from (c.health.state for c in creatures)
    yield from ("charmed" for c in creatures if c.serves != c.side)
    yield from ("summoned" for c in creatures if c.summoned)
    yield from ("wrong tile" for _ in world.believed)


@pytest.mark.parametrize(
    ("seed", "ruleset", "eyes"),
    # So many things make the kernels bound their search by how far a line can go.
    [(1, "standard", {"unlit": 200}), (2, "two-action", {"flags": ["light-blind"]})],
)
def test_a_crowd_sees_and_may_do_what_it_would_with_no_short_cuts(seed, ruleset, eyes, monkeypatch):
    fight, random, met = crowd(seed, ruleset, **eyes), Random(seed), Counter()
    for number in range(DECISIONS):
        view = fight.view(fight.side_to_act)
        # The other sides look seldom, so that many rows have changed since they last did.
        sides = SIDES if number % 25 == 0 else [view.side]
        if number % 2 == 0 or len(sides) > 1:
            with monkeypatch.context() as patch:
                patch.setattr(legality, "CROWD", 10**9)
                patch.setattr(deciding, "CROWD", 10**9)
                slow = afresh(fight)
            assert (fight.light_levels() == slow.light_levels()).all()
            assert fight._world.optics.watchers == slow._world.optics.watchers
            for side in sides:
                quick, sure = fight.view(side), slow.view(side)
                assert (quick.light == sure.light).all()
                assert quick._observation == sure._observation
                assert quick.legal_actions == sure.legal_actions
            in_turn = isinstance(view.decision, Turn)
            met["many creatures"] += in_turn and len(view.creatures) > legality.CROWD
        if len(sides) > 1:
            check_sight(fight, random.choice(SIDES))
            check_near(fight, view.actor.at, random.randrange(12))
            check_foes_in_line(fight)
            met.update(what_there_is(fight))
            fight = fight.fork() if number % 100 == 0 else fight
        action = wild_choice(view, random, fight.creatures)
        met[getattr(action, "ability", "")] += 1
        fight.apply(action)
        if number % 2 == 0:
            slow.apply(action)
            assert fight.digest() == slow.digest()
    wanted = {"many creatures", "fade", "charmed", "summoned", "unconscious", "wrong tile"}
    assert wanted | {"operate", "glow", "darken", "blink", "throw-light"} <= set(+met), met


def test_a_status_names_its_source_once_the_side_has_met_that_creature():
    pair = creature("ann", side="red", at=(0, 0)), creature("bob", side="blue", at=(9, 0))
    fight = Encounter.from_toml(scenario_text(*pair, size=(10, 1), ambient="darkness"), 1)
    ann, bob = fight.creatures

    def source():
        with fight._world as world:
            return observation_of(world, "red", False).creatures[0].statuses.active[0].source

    with fight._world as world:
        world.set(
            ann.id, with_statuses(world.rules, ann, [Status("prone", 2, source=bob.id)]).statuses
        )
    assert source() == 0
    with fight._world as world:
        reveal_position(world, bob, "red")
    assert source() == 2


def turns_in_a_crowd(count):
    fight, random = crowd(3, "standard"), Random(3)
    while count:
        view = fight.view(fight.side_to_act)
        if isinstance(view.decision, Turn) and fight.decisions % 7 == 0:
            count -= 1
            yield view
        fight.apply(wild_choice(view, random, fight.creatures))


def test_a_nearby_view_keeps_the_nearest_with_their_ids_and_its_samples_can_be_played():
    for seed, view in enumerate(turns_in_a_crowd(25)):
        near, at = view.nearby(5), view.actor.at
        gap = lambda one, at=at: max(abs(one.at[0] - at.x), abs(one.at[1] - at.y))  # noqa: E731
        left_out = [one for one in view.allies if one not in near.creatures]
        assert near.actor == view.actor
        assert set(near.creatures) < set(view.creatures)
        assert 5 <= len(near.creatures) + len(near.memories) <= 8  # masters come on top
        own = [one for one in near.creatures if one.serves == view.side]
        assert sorted(map(gap, own))[2] <= min(map(gap, left_out))
        foes = [one for one in (*view.creatures, *view.memories) if one not in view.allies]
        foes = [one for one in foes if one.conscious]
        kept = [one for one in (*near.creatures, *near.memories) if one not in near.allies]
        assert min(map(gap, kept)) <= min(map(gap, foes))
        assert ((near.light == view.light) | (near.light == -1))[near.terrain.clear].all()
        assert View.from_json(near.to_json()).legal_actions == near.legal_actions
        sample = near.sample(seed)
        again = afresh(sample).view(view.side).creatures
        assert (sample.view(view.side).light == near.light).all()
        assert [(c.id, c.at) for c in again] == [(c.id, c.at) for c in near.creatures]
        assert Encounter.from_json(sample.to_json()).digest() == sample.digest()
        agent = make_agent("random", seed)
        while not sample.is_over and sample.decisions < 30:
            sample.apply(agent.choose(sample.view(sample.side_to_act)))


def test_a_nearby_view_needs_an_actor():
    fight = Encounter.load("duel", 1)
    waiting = next(side for side in fight.sides if side != fight.side_to_act)
    with pytest.raises(GloamError, match="no creature to decide for"):
        fight.view(waiting).nearby()


@pytest.mark.parametrize("name", ["tactician", "search:simulations=4", "champion:simulations=6"])
def test_in_a_crowd_an_agent_plays_legally_and_samples_only_the_nearest(name, monkeypatch):
    sizes, sample = [], View.sample
    spy = lambda view, seed: sizes.append(len(view.creatures)) or sample(view, seed)  # noqa: E731
    monkeypatch.setattr(View, "sample", spy)
    army = [
        creature(f"one-{n}", side=SIDES[n % 2], at=(n % 10 * 2, n // 10 * 2)) for n in range(80)
    ]
    fight, agent = Encounter.from_toml(scenario_text(*army, size=(20, 16)), 1), make_agent(name, 1)
    for _ in range(12):
        fight.apply(agent.choose(fight.view(fight.side_to_act)))
    assert max(sizes, default=0) == (0 if name == "tactician" else 12)


def test_a_sample_taken_at_a_roll_off_goes_on_to_the_first_turn():
    fight = Encounter.load("warehouse", 4)
    while RollOff not in map(type, (view := fight.view(fight.side_to_act)).pending):
        fight.apply(view.legal_actions[0])
    for sample in (view.sample(1), view.nearby(2).sample(1)):
        while not isinstance((now := sample.view(sample.side_to_act)).decision, Turn):
            sample.apply(now.legal_actions[0])
        assert sample.round == 1

"""Two fights that differ only in a secret look the same to the side that may not know it."""

from itertools import groupby

import pytest

from gloam.components.events import Healed, Rolled, Spoke, StatusChanged, Stopped
from gloam.engine import (
    TRUTH,
    Decline,
    Encounter,
    EndTurn,
    Move,
    Offer,
    Playback,
    Release,
    Use,
)
from support.arena import (
    SLAY,
    Arena,
    ability,
    amy,
    ann,
    ben,
    bob,
    bolt,
    cat,
    column,
    creature,
    damage,
    effect,
    gives,
    inflict,
    kind,
    natural,
    spell,
    table,
    under,
)

END = EndTurn()
HIDDEN = {"hidden": 0}
BURST = {"shape": "burst", "size": 1}
BLAST = bolt("blast", damage(5), target="cell", area=BURST)
DODGE = ability("dodge", "reaction", effect("negate"), trigger="targeted")
HURT = ability("hurt", "costless", effect("damage", dice="5", on="self"))
GLOW = spell("glow", effect("light", light="torch"), tags="costless concentration", duration=9)
CALL = spell("call", effect("summon", kind=kind("imp", tier=2)))


def play(fight, *actions, side="red"):
    """Each different view that a side has on the way. Other offers than these are declined."""
    views = [fight.view(side).to_json()]

    def apply(action):
        fight.apply(action)
        views.append(fight.view(side).to_json())

    for action in actions:
        while offered(fight) and action not in fight.view(fight.side_to_act).legal_actions:
            apply(Decline())
        apply(action)
    return [view for view, _ in groupby(views)]


def offered(fight):
    return isinstance(fight.view(fight.side_to_act).decision, Offer)


def watched(fight, side="red"):
    """All that a side's playback shows."""
    playback = Playback(fight.replay, side)
    first = playback.scene.still()
    playback.seek(len(playback.beats))
    return first, playback.beats, playback.scene.still()


def told(fight, side, type_):
    beats = Playback(fight.replay, side).beats
    return [beat.event for beat in beats if isinstance(beat.event, type_)]


def strikes(view):
    return [step for step in view.pending if hasattr(step, "target")]


# What is done out of sight.

DEEDS = {
    "a walk": [Move((22, 3))],
    "a lamp put down": [Use("drop-light")],
    "a light put out": [Use("douse")],
    "a door opened": [Use("operate", (19, 1))],
    "a shout": [Use("shout")],
    "an attack with luck": [Use("bow", (24, 3)), Use("luck")],
    "an attack that is dodged": [Use("bow", (24, 3)), Use("dodge")],
    "a fall": [Use("slay", (24, 3))],
    "an attempt to hide": [Use("hide")],
    "a summons": [Use("call", (22, 2))],
    "a prepared shout": [Use("call-out-later")],
    "a save for concentration": [Use("glow", (22, 2)), Use("hurt")],
}


def beyond_the_wall(deed, wall="#"):
    doer = bob(HURT, SLAY, GLOW, CALL, at=(20, 1), luck=2, light="torch")
    tiles = column(10, wall) | {(19, 1): "+"}
    fight = Arena(ann(), doer, cat(DODGE), tiles=tiles, ambient="dim").encounter
    views = play(fight, END, *deed)
    while fight.round < 3:
        views += play(fight, Decline() if offered(fight) else END)
    return [view for view, _ in groupby(views)], watched(fight)


@pytest.fixture(scope="module")
def idle():
    return beyond_the_wall([])


@pytest.mark.parametrize("deed", DEEDS)
def test_what_is_done_out_of_sight_shows_in_no_view_and_no_playback(deed, idle):
    assert beyond_the_wall(DEEDS[deed]) == idle


def test_the_same_deed_in_sight_shows_in_both():
    one, other = (beyond_the_wall(deed, wall=".") for deed in ([], DEEDS["a walk"]))
    assert one[0] != other[0] and one[1] != other[1]


FAR = {"far": {"from": (19, 0), "to": (23, 3)}}
MOMENTS = [
    {"round": 2},
    {"enters": "far"},
    {"taken": "idol"},
    {"falls": "cat"},
    {"who": "cat", "below": 50},
    {"seen": "bob"},
    {"after": "first"},
]
HAPPENINGS = {
    "spawn": [{"kind": kind("imp"), "side": "blue", "at": (22, 6), "light": "torch"}],
    "tiles": [{"zone": "far", "tile": "rubble"}, {"at": (15, 5), "tile": "wall"}],
    "lights": [{"kind": "lamp", "at": (22, 2)}],
    "effects": [damage(4), inflict("burning", 2)],
    "become": kind("ogre", SLAY, health=90),
    "say": "Hark.",
}


def while_far_off(*events):
    """What red is shown, and the truth. Bob takes the idol, and fells a cat of a third side."""
    cast = ann(), bob(SLAY, at=(20, 1)), cat()
    prizes = [{"name": "idol", "at": (21, 1)}]
    arena = Arena(*cast, tiles=column(10), zones=FAR, prizes=prizes, events=list(events))
    fight = arena.encounter
    views = play(fight, END, Use("take-prize", (21, 1)), Use("slay", (24, 3)))
    while fight.round < 3:
        views += play(fight, Decline() if offered(fight) else END)
    return ([view for view, _ in groupby(views)], watched(fight)), watched(fight, TRUTH)


@pytest.mark.parametrize("when", MOMENTS, ids=str)
def test_an_event_that_a_side_did_not_witness_leaves_no_trace(when):
    shown, truth = while_far_off()
    first = {"name": "first", "when": {"enters": "far"}}
    for key, value in HAPPENINGS.items():
        if (key, when) == ("say", {"round": 2}):  # nobody sets it off, so all hear it
            continue
        one, other = while_far_off(first, {"when": when, "who": "bob", key: value})
        assert one == shown and other != truth, key


def test_the_same_event_aloud_is_known():
    event = {"when": {"enters": "far"}, "say": "Hark.", "aloud": True}
    one, other = while_far_off(event)[0], while_far_off()[0]
    assert one[0] != other[0] and one[1] != other[1]


def vanish_and(*deeds):
    """Bob is seen to light a lamp and to walk off, and then Ann shuts the door on him."""
    tiles = column(4) | {(4, 1): "/"}
    fight = Arena(ann(at=(3, 1)), bob(HURT, GLOW, at=(6, 1), light="torch"), tiles=tiles).encounter
    script = END, Use("glow", (7, 1)), END, Use("operate", (4, 1)), END, *deeds, END
    return fight, play(fight, *script)


@pytest.mark.parametrize(
    "deed",
    [Move((9, 5)), Use("hurt"), Release((6, 1)), Use("tend-light", (7, 1))],
    ids=repr,
)
def test_what_is_remembered_does_not_change_with_the_truth(deed):
    (one, one_saw), (other, other_saw) = vanish_and(), vanish_and(deed)
    assert (one_saw, watched(one)) == (other_saw, watched(other))
    view = other.view("red")
    assert [place.at for place in (*view.memories, *view.lamps)] == [(6, 1), (7, 1)]


def test_the_turn_order_leaves_out_one_who_is_only_remembered():
    fight = Arena(ann(gives("invisible", 5)), ben()).use("invisible", "ben")
    turns = fight.view("red").turns
    assert (turns.order, turns.waiting, turns.active) == ((1,), (), 1)
    assert fight.end_turn().view("red").turns.active == 0


def test_a_lamp_that_follows_one_in_sight_is_itself_unseen():
    flare = spell("flare", effect("light", light="torch", rounds=1))
    fight = Arena(ann(flare), ben(flare), tiles=column(10)).use("flare", (3, 3))
    assert len(fight.view("red").lamps) == 1
    assert fight.to_round(2).end_turn().use("flare", (22, 3)).view("red").lamps == ()


def test_a_voice_gives_away_a_cell_and_nothing_else():
    fight, _ = vanish_and(Use("hurt"), Use("douse"), Move((9, 5)), Use("shout"))
    [memory] = fight.view("red").memories
    assert (memory.at, memory.creature.at) == ((9, 5), (6, 1))
    assert (memory.creature.health.current, memory.creature.light.lit) == (50, True)
    ghost = watched(fight)[-1].figures[-1]
    assert (ghost.at, ghost.ghost, ghost.health, ghost.lit) == ((9, 5), True, 50, True)


@pytest.mark.parametrize("deed", [Use("shout"), Use("bow", (1, 1))], ids=repr)
def test_a_stranger_who_is_only_heard_or_felt_could_be_anyone(deed):
    def meet(name, **keys):
        stranger = creature(name, side="blue", at=(9, 1), darkvision=True, **keys)
        fight = Arena(ann(), stranger, ambient="darkness", ruleset="two-action").encounter
        views = play(fight, END, deed, END)
        assert [(m.at, m.creature) for m in fight.view("red").memories] == [((9, 1), None)]
        return views, watched(fight)

    assert meet("bob") == meet("ogre", health=90, luck=3)


def test_an_attacker_that_is_gone_before_its_blow_arrives_leaves_no_memory():
    bomb = bolt("bomb", damage(9), target="cell", area={"shape": "burst", "size": 3})
    call = spell("call", effect("summon", kind=kind("spark", bomb, tier=2, health=1)))
    fight = Arena(ann(), ben(call), ambient="darkness").end_turn().use("call", (4, 1))
    fight.turn_of("spark").use("bomb", "ann")
    assert (fight.state("spark"), fight.health("ann")) == ("vanished", 41)
    assert fight.remembered("red") == []


def test_a_walker_is_not_followed_past_the_edge_of_sight():
    def walk(to):
        fight = Arena(ann(darkvision=4), bob(at=(4, 1)), ambient="darkness").encounter
        views = play(fight, END, Move(to), END)
        assert [memory.at for memory in fight.view("red").memories] == [(5, 1)]
        return views, watched(fight)

    assert walk((6, 1)) == walk((10, 1))


def test_a_side_learns_only_the_changed_tiles_that_it_makes_out_itself():
    tiles = {(3, 1): "+", (12, 1): "+", (6, 6): "!"}
    levers = [{"at": (6, 6), "operates": [(3, 1), (12, 1)]}]
    fight = Arena(ann(at=(6, 5)), ben(at=(0, 1)), tiles=tiles, levers=levers, ambient="darkness")
    fight.use("operate", (6, 6)).end_turn().move((2, 1))
    for side, known in ("red", "++"), ("blue", "/+"):
        terrain, rows = fight.view(side).terrain, watched(fight.encounter, side)[-1].rows
        assert terrain[3, 1].symbol + terrain[12, 1].symbol == rows[1][3] + rows[1][12] == known


# Work that is under way.


@under("standard", "precision")
def test_a_roll_that_has_yet_to_land_is_shown_to_nobody(ruleset):
    foes = bob(DODGE, at=(9, 1)), ben(DODGE, at=(9, 2))
    fight = Arena(ann(BLAST), *foes, ruleset=ruleset).end_turn()
    for _ in foes:  # some rulesets have reactions prepared
        (fight.use("dodge") if fight.can("dodge") else fight).end_turn()
    views, rolls = set(), set()
    for seed in range(6):  # everyone is in sight, so the samples differ only in their dice
        sample = fight.view("red").sample(seed)
        sample.start_recording()
        sample.apply(Use("blast", (9, 1)))
        red, blue = sample.view("red"), sample.view("blue")
        assert len(strikes(red)) == len(strikes(blue)) == 2
        views.add((red.to_json(), blue.to_json(), blue.sample(0).digest()))
        sample.apply(Decline())
        rolls.add(told(sample, TRUTH, Rolled)[0].kept)
    assert len(views) == 1 < len(rolls)


@pytest.mark.parametrize(("ambient", "shown"), [("normal", True), ("darkness", False)])
def test_what_is_added_to_a_roll_is_known_only_if_its_owner_is_seen(ambient, shown):
    def shot(*boosts):
        fight = Arena(
            ann(DODGE), bob(at=(9, 1), darkvision=True, luck=2), ambient=ambient
        ).encounter
        play(fight, END, Use("bow", (1, 1)), *boosts)
        [strike] = strikes(fight.view("red"))
        return strike

    assert (shot(Use("luck")) != shot(Decline())) == shown


def test_a_blast_under_way_does_not_count_the_unseen_in_it():
    def blast(at):
        lurker = ben(at=at, statuses=HIDDEN)
        fight = Arena(ann(BLAST), bob(DODGE, at=(9, 1)), lurker, ambient="dim").encounter
        views = play(fight, Use("blast", (9, 2)))  # it reaches its middle last
        assert len(strikes(fight.view("red"))) == 1
        return views + play(fight, Decline()), watched(fight)

    assert blast((9, 2)) == blast((20, 6))


def test_a_blast_under_way_does_not_tell_where_one_who_was_met_has_gone():
    def blast(to):
        lurker = ben(gives("invisible", 5), at=(12, 4))
        fight = Arena(ann(BLAST), bob(DODGE, at=(9, 1)), lurker).encounter
        script = END, END, Use("invisible", (12, 4)), Move(to), END, Use("blast", (9, 2)), Decline()
        return play(fight, *script), watched(fight)

    assert blast((9, 2)) == blast((15, 6))


def test_a_blow_from_the_unseen_is_shown_coming_to_its_target_alone():
    sniper = bob(gives("invisible", 5), at=(9, 1))
    fight = Arena(ann(), sniper, cat(DODGE)).end_turn().use("invisible", "bob").encounter
    fight.apply(Use("bow", (24, 3)))
    assert (len(strikes(fight.view("green"))), fight.view("red").pending) == (1, ())


def test_an_enemy_that_is_stopped_on_its_way_does_not_show_where_it_was_going():
    def leave(to):
        fight = Arena(ann(), bob()).end_turn().encounter
        fight.apply(Move(to))
        assert fight.side_to_act == "red"
        return fight.view("red").to_json(), watched(fight), fight.view("blue").pending

    one, other = leave((4, 1)), leave((8, 1))
    assert one[:2] == other[:2] and one[2] != other[2]


def test_a_side_is_not_shown_what_another_is_offered():
    fight = Arena(ann(), bob(DODGE)).encounter
    fight.apply(Use("sword", (2, 1)))
    view = fight.view("red")
    assert (fight.side_to_act, view.decision, len(view.legal_actions)) == ("blue", None, 0)
    assert not any(isinstance(step, Offer) for step in view.pending)


# Numbers.


def test_no_number_in_a_view_counts_the_unseen():
    bless = spell("bless", inflict("inspired"), tags="costless concentration", duration=9)

    def views(unseen):
        cells = [creature(f"rat-{n}", side="green", at=(29, n)) for n in range(unseen)]
        seen = (
            ann(bless, CALL, DODGE, flags=["keen"]),
            amy(GLOW),
            bob(BLAST, gives("invisible", 5), gives("hidden"), at=(5, 1), flags=["keen"]),
        )
        fight = Arena(*cells, *seen, tiles=column(28), ambient="dim", ruleset="two-action")
        red = Use("bless", (1, 6)), Use("call", (9, 7)), END, END, Use("glow", (20, 1)), END
        blue = Use("hidden", (1, 6)), Use("point-out", (1, 6)), Use("invisible", (5, 1))
        blue += Use("blast", (1, 1)), END
        return play(fight.encounter, *[END] * unseen, *red, *blue)

    assert views(1) == views(3)


def test_a_creature_names_no_master_and_no_caster_whom_the_side_has_not_met():
    bless = spell("bless", inflict("inspired"), tags="costless concentration", duration=9)
    master = bob(bless, at=(9, 1), statuses={"invisible": 5})
    lighter = creature("bea", GLOW, side="blue", at=(9, 3), statuses={"invisible": 5})
    fight = Arena(ann(), master, lighter, ben(master="bob", tier=2))
    view = fight.end_turn().use("bless", "ben").end_turn().use("glow", (5, 5)).view("red")
    [follower], [lamp] = view.enemies, view.lamps
    [status] = follower.statuses.active
    assert (follower.master.id, status.source, lamp.light.source) == (0, 0, 0)


def test_strangers_are_not_numbered_in_the_order_of_the_scenario():
    def view(*foes):
        return Arena(ann(walk=9), *foes, ordered=False, ruleset="precision").view("red").to_json()

    assert view(bob(walk=3), ben()) == view(ben(), bob(walk=3))


# Who is told an event.


def test_a_check_and_a_failure_to_hide_are_told_to_their_own_side_alone():
    fight = Arena(ann(), ben()).use("hide")
    roll, failure = fight.events(Rolled | StatusChanged, "red")
    assert (roll.purpose, failure.change) == ("stealth", "resisted")
    assert fight.events(Rolled | StatusChanged, "blue") == []


@pytest.mark.parametrize(
    ("lurker", "reason"),
    [({"statuses": HIDDEN}, "way-blocked"), ({"statuses": {"invisible": 5}}, "enemy-in-view")],
)
def test_why_a_walker_stops_is_told_to_its_own_side_alone(lurker, reason):
    corridor = {(x, y): "#" for x in range(9) for y in (0, 2)}
    fight = Arena(ann(), bob(at=(4, 1), **lurker), tiles=corridor, ambient="dim").move((6, 1))
    assert [stop.reason for stop in fight.events(Stopped, "red")] == [reason]
    assert (fight.sees("blue", "ann"), fight.events(Stopped, "blue")) == (True, [])


@pytest.mark.parametrize("unseen", ["ann", "amy", "bob"])
def test_a_hit_roll_is_told_only_to_those_who_see_everyone_in_it(unseen):
    def shot(*veiled):
        three = ann(), amy(at=(3, 1)), bob()
        for one in three:
            one["statuses"] = {"invisible": 5} if one["name"] in veiled else {}
        fight = Arena(*three, cat()).use("sword", "bob")
        assert fight["amy"].id in fight.roll().others
        return [roll.purpose for roll in fight.events(Rolled, "green")]

    assert "hit" in shot()
    assert "hit" not in shot(unseen)


@pytest.mark.parametrize("when", [natural(15), natural(1)], ids=["hit", "miss"])
def test_an_onlooker_learns_an_ability_only_from_a_user_that_it_sees(when):
    def told(side, **veil):
        fight = Arena(ann(**veil), bob(), cat()).use("sword", "bob", when=when)
        return "sword" in repr(fight.view(side).events)

    unseen = {"statuses": {"invisible": 5}}
    assert (told("green"), told("green", **unseen), told("blue", **unseen)) == (True, False, True)


def test_an_onlooker_does_not_learn_how_an_unseen_friend_healed():
    mend = bolt("mend", effect("heal", dice="3"), target="ally")
    fight = Arena(ann(mend, statuses={"invisible": 5}), amy(wounded_to=5), ben()).use("mend", "amy")
    for side, source in ("red", "mend"), ("blue", ""):
        [cure] = [event for event in fight.view(side).events if isinstance(event, Healed)]
        assert (cure.source, cure.gained) == (source, 3)


def test_a_whisper_reaches_its_listener_alone():
    fight = Arena(ann(), amy(at=(1, 2)), bob()).use("whisper", "amy")
    for side, words in ("red", 1), ("blue", 0):
        assert len(fight.view(side).heard) == len(fight.events(Spoke, side)) == words


def test_a_random_encounter_is_told_to_its_party_alone_and_names_nobody():
    road = table("road", {"up_to": 100, "text": "An ogre!", "creatures": [kind("ogre")]})
    wanderers = {"table": road, "party": "red", "side": "blue", "at": (25, 3)}
    fight = Arena(ann(), bob(), encounter=wanderers, tiles=column(10))
    assert fight.all("ogre")
    for side, results in ("red", [""]), ("blue", []):
        assert [r.result for r in fight.events(Rolled, side) if r.purpose == "road"] == results


def test_a_playback_shows_a_side_its_own_choices_alone():
    fight = Arena(ann(), ben()).move((2, 2)).end_turn().move((19, 5)).encounter
    for side, choice in ("red", END), ("blue", Move((19, 5))):
        playback = Playback(fight.replay, side)
        playback.seek(len(playback.beats))
        assert playback.last_choice().action == choice


# Samples.


def test_a_sample_guesses_at_the_unseen_and_still_gives_the_view_that_it_came_from():
    bearer = ben(GLOW, light="torch", statuses={"invisible": 5})
    fight = Arena(ann(DODGE), bob(at=(9, 1), darkvision=True), bearer, ambient="darkness")
    fight.turn_of("ben").use("glow", (8, 7)).turn_of("bob").encounter.apply(Use("bow", (1, 1)))
    for view in fight.view("red"), fight.view("blue"):
        assert strikes(view) and view.lamps
        for seed in range(3):
            sample = Encounter.from_json(view.sample(seed).to_json())
            assert sample.view(view.side).to_json() == view.to_json()


def test_samples_put_a_stranger_here_and_there_but_never_in_sight():
    view = Arena(ann(light="torch"), ben(), ambient="darkness").view("red")
    cells = {view.sample(seed).creatures[-1].at for seed in range(20)}
    assert len(cells) > 10
    assert all(view.light[y, x] < 0 for x, y in cells)

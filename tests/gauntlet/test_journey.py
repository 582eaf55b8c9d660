"""Roads, rolls and what a fight leaves behind."""

import pytest
from msgspec.structs import replace

from gloam.apps.gauntlet import camp, fights, journey
from gloam.apps.gauntlet.heroes import PARTY
from gloam.apps.gauntlet.run import Leg, RefusedError, Roll
from gloam.apps.gauntlet.setting import gauntlet
from gloam.components.content.effects import Inflict
from gloam.components.content.rulebook import Table
from gloam.components.content.vocabulary import LEVELS
from gloam.engine.content import ruleset_names
from support.gauntlet import BARD, KNIGHT, ROGUE, fought, new_run, on_the_road


def test_a_party_is_four_different_heroes():
    for party in (["knight"] * 4, ["knight", "mage"], ["knight", "mage", "bard", "lich"]):
        with pytest.raises(RefusedError, match="a party is 4"):
            journey.begin(party, 1, "steady")


def test_the_seed_settles_roads_rolls_and_maps():
    def facts(seed):
        run = on_the_road(new_run(seed))
        return run.legs[0].road, run.legs[0].encounter.die, fights.fight_of(run).digest()

    assert facts(1) == facts(1)
    assert all(len(set(column)) > 1 for column in zip(*map(facts, range(6)), strict=True))


def test_luck_shifts_the_same_die_and_is_missing_in_the_fight():
    plain, swayed = on_the_road(new_run()), on_the_road(new_run(), [ROGUE, BARD])
    assert swayed.legs[0].encounter.total == plain.legs[0].encounter.total + 4
    points = [[c.luck.points for c in fights.fight_of(r).creatures[:4]] for r in (plain, swayed)]
    assert points == [[0, 2, 0, 2], [0, 1, 0, 1]]
    with pytest.raises(RefusedError, match="Brannoch has no luck"):
        on_the_road(new_run(), [KNIGHT])


def test_the_chance_of_a_kinder_row_counts_the_rolls_that_cross_a_line():
    table = journey.encounters_ahead(new_run())
    assert [journey.chance_of_better(table, n) for n in (0, 2)] == [0, 2 * (len(table.rows) - 1)]


def test_a_victory_brings_loot_and_tiers_and_half_of_what_was_lost():
    run = camp.give(new_run(pack=("notes-on-the-dark",)), ROGUE, "notes-on-the-dark")
    run = on_the_road(run.with_hero(KNIGHT, replace(run.heroes[KNIGHT], wounds=21)))
    start = fights.fight_of(run).creatures
    assert start[KNIGHT].health.current == 29
    assert "night-eyed" in [status.kind for status in start[ROGUE].statuses.active]
    fight = fought(run, "greedy")
    after, ends = journey.settle(run, fight), fight.creatures[:4]
    assert (after.phase, after.tiers) == ("spoils", 1)
    assert [h.wounds for h in after.heroes] == [(50 - c.health.current) // 2 for c in ends]
    assert after.heroes[BARD].luck_spent == (2 - ends[BARD].luck.points) // 2
    assert "notes-on-the-dark" not in (*after.heroes[ROGUE].items, *after.pack)
    loot = after.legs[0].loot[0]
    assert loot.total == loot.die + 4
    assert after.pack[: len(journey.row_of(loot).items)] == journey.row_of(loot).items != ()


def test_a_defeat_ends_the_run_with_nothing():
    run = on_the_road(new_run())
    after = journey.settle(run, fought(run, "idle", "tactician"))
    assert (after.phase, after.victories, after.pack, after.tiers) == ("lost", 0, (), 0)
    with pytest.raises(RefusedError, match="not over"):
        journey.settle(run, fights.fight_of(run))


def test_the_dead_stay_out_of_the_fight_and_stay_dead():
    run = new_run()
    run = on_the_road(run.with_hero(ROGUE, replace(run.heroes[ROGUE], dead=True)))
    fight = fought(run)
    assert [c.kind for c in fight.creatures if c.side == PARTY] == ["knight", "cleric", "bard"]
    after = journey.settle(run, fight)
    assert after.heroes[ROGUE].dead
    assert after.legs[0].loot[0].shifts == (("Perrin", 2),)


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_run_can_be_won(ruleset):
    run = new_run(2, ruleset)
    while not run.is_over:
        run = on_the_road(camp.carry(run, KNIGHT, camp.lights_at_hand(run)[-1]))
        run = journey.settle(run, fought(run))
        run = journey.make_camp(run) if run.phase == "spoils" else run
    assert (run.phase, run.victories) == ("won", len(gauntlet().stages))


def test_every_road_loads_with_its_worst_encounter_and_the_light_only_fades():
    levels = []
    for number, stage in enumerate(gauntlet().stages):
        rows = new_run().setting.entry(Table, stage.encounters).rows
        assert all(isinstance(effect, Inflict) for row in rows for effect in row.effects)
        crowded = max(rows, key=lambda row: len(row.creatures))
        for road in stage.roads:
            leg = Leg(
                stage.name,
                road,
                Roll(new_run().setting.entry(Table, stage.encounters), crowded.up_to),
            )
            fight = fights.fight_of(new_run(number, phase="fight", legs=(leg,) * (number + 1)))
            foes = [c.kind for c in fight.creatures if c.side == fights.FOES]
            assert foes == [*road.foes, *crowded.creatures]
            assert all(
                row.items for name in road.loot for row in new_run().setting.entry(Table, name).rows
            )
            levels.append(LEVELS.index(road.ambient))
    assert levels == sorted(levels, reverse=True)

"""From camp to camp: the choice of a road, its encounter, the fight's toll and the loot."""

from collections.abc import Collection, Sequence
from datetime import date

from msgspec.structs import replace

from ...components.content.campaign import AGAIN, DEFEAT, VICTORY, Campaign, Road
from ...components.content.rulebook import LightKind, Row, Table
from ...components.events import Term
from ...engine import Encounter
from ...engine.content.creatures import name_for
from ...engine.content.files import canonical
from ...engine.errors import UnknownNameError, unknown
from ...engine.rules import derive_seed, row_for
from .course import after, stage_ahead
from .heroes import built, luck_of, recruit
from .run import Hero, Leg, RefusedError, Roll, Run
from .setting import Setting, gauntlet, rulesets_of
from .toll import carried_over


def begin(
    party: Sequence[str] | None,
    seed: int,
    difficulty: str = "",
    ruleset: str = "",
    campaign: Campaign | None = None,
) -> Run:
    """Start a run of `campaign`, or else of the gauntlet. `party` names heroes or their kinds.

    The defaults are the campaign's own: its first heroes, its middle difficulty and its rules.
    """
    campaign = campaign or gauntlet()
    setting = Setting(campaign, ruleset or campaign.ruleset or "standard")
    if setting.ruleset not in rulesets_of(campaign):
        raise RefusedError(
            f"{campaign.name} is played by {' or '.join(rulesets_of(campaign))} rules"
        )
    levels = {canonical(level.name): level for level in campaign.difficulties}
    if not (level := levels.get(canonical(difficulty or campaign.usual_difficulty.name))):
        raise UnknownNameError(unknown("difficulty", difficulty, levels))
    heroes, first = _party(setting, party), campaign.stages[0]
    if first.lights and not any(hero.light for hero in heroes):
        heroes[0] = replace(heroes[0], light=first.lights[0])
    return Run(
        seed=seed,
        ruleset=setting.ruleset,
        difficulty=level.name,
        agent=level.agent,
        stage=canonical(first.name),
        heroes=tuple(heroes),
        tiers=level.tiers,
        rests=level.rests,
        campaign=campaign,
    )


def begin_by_lot(campaign: Campaign, seed: int, difficulty: str = "", ruleset: str = "") -> Run:
    """Start a run whose party is picked by the seed."""
    names = sorted(
        map(name_for, campaign.heroes), key=lambda name: derive_seed(seed, "party", name)
    )
    party = names[: campaign.party] if campaign.party else None
    return begin(party, seed, difficulty, ruleset, campaign)


def begin_daily(campaign: Campaign, day: date) -> Run:
    """The same run for everyone who plays on that day."""
    return replace(begin_by_lot(campaign, int(f"{day:%Y%m%d}")), daily=True)


def _party(setting: Setting, names: Sequence[str] | None) -> list[Hero]:
    roster, size = (
        [recruit(one, setting) for one in setting.campaign.heroes],
        setting.campaign.party_size,
    )
    known = {hero.kind: hero for hero in roster} | {canonical(hero.title): hero for hero in roster}
    party = roster[:size] if names is None else [known.get(canonical(name)) for name in names]
    if len(party) != size or len(chosen := [*dict.fromkeys(filter(None, party))]) != size:
        choice = ", ".join(canonical(hero.title) for hero in roster)
        raise RefusedError(f"a party is {size} of {choice}")
    return chosen


def roads_ahead(run: Run) -> list[Road]:
    roads = stage_ahead(run).roads
    drawn = sorted(roads, key=lambda road: derive_seed(run.seed, "road", road.name))
    return [road for road in roads if road in drawn[: run.campaign.offers]]


def sees_by_own_light(run: Run, road: Road) -> bool:
    """Whether the road needs no light, or a hero has one that works there (LIT-3)."""
    if not road.lit:
        return True
    lights = [
        run.setting.entry(LightKind, hero.light)
        for hero in run.heroes
        if hero.light and not hero.dead
    ]
    if road.ambient == "deeper-darkness":
        return any(light.tier for light in lights)
    return bool(lights) or road.ambient != "darkness"


def encounters_ahead(run: Run) -> Table | None:
    name = stage_ahead(run).encounters
    return run.setting.entry(Table, name) if name else None


def sway_of(hero: Hero, setting: Setting) -> int:
    """What a luck point of the hero's adds to an encounter roll, or 0 if it has none (LCK-6)."""
    return max(0, _luck(hero, setting)[1]) if luck_of(hero, setting) else 0


def chance_of_better(table: Table, shift: int) -> int:
    """In how many of a hundred rolls a shift leads to a higher row."""
    return sum(row_for(table, die + shift) != row_for(table, die) for die in range(1, 101))


def row_of(roll: Roll) -> Row:
    return row_for(roll.table, roll.total)


def met_on(leg: Leg) -> Row:
    return row_of(leg.encounter) if leg.encounter else Row(100)


def finds(leg: Leg) -> list[str]:
    return [name for roll in leg.loot for name in row_of(roll).items] + [*leg.gifts]


def set_out(run: Run, road: str, swaying: Collection[int] = ()) -> Run:
    """Take a road and roll its encounter. Each hero in `swaying` spends a luck point on that."""
    run.expect("camp")
    taken = next((ahead for ahead in roads_ahead(run) if ahead.name == road), None)
    if taken is None:
        raise RefusedError(f"{road} is not a road from here")
    shifts, table = [], encounters_ahead(run)
    for who in sorted(set(swaying)) if table else ():
        hero = run.heroes[who]
        if not sway_of(hero, run.setting):
            raise RefusedError(f"{hero.title} has no luck to spend")
        shifts.append(_luck(hero, run.setting))
        run = run.with_hero(who, replace(hero, luck_spent=hero.luck_spent + 1))
    stage, prizes = stage_ahead(run), tuple(run.setting.entry(Table, name) for name in taken.loot)
    leg = Leg(stage.name, taken, table and _roll(run, table, shifts), stage.tiers, prizes)
    return replace(run, phase="fight", legs=(*run.legs, leg))


def settle(run: Run, fight: Encounter) -> Run:
    """Take in a finished fight. A draw counts as a defeat."""
    run.expect("fight")
    if not fight.is_over:
        raise RefusedError("the fight is not over")
    party, stage, leg = fight.sides[0], stage_ahead(run), run.legs[-1]
    won = fight.winner == party
    name = after(run.campaign, stage, leg.road, won=won)
    fought = [who for who, hero in enumerate(run.heroes) if not hero.dead]
    ends = dict(zip(fought, fight.creatures, strict=False))  # the heroes come first
    luck = [_luck(run.heroes[who], run.setting) for who in fought]  # LCK-7
    foes = [c for c in fight.creatures if c.side != party and not c.summoned]
    is_kept = won and name != AGAIN
    leg = replace(
        leg,
        won=won,
        prizes=(),
        rounds=fight.round,
        felled=sum(not foe.health.current for foe in foes),
        died=tuple(run.heroes[who].title for who in fought if ends[who].health.state == "dead"),
        loot=tuple(_roll(run, table, luck) for table in leg.prizes if is_kept),
        gifts=stage.items * is_kept,
        text=(stage.won if won else stage.lost).text,
    )
    run = replace(run, legs=(*run.legs[:-1], leg))
    if name != AGAIN:
        run = carried_over(run, ends, stage.skills if won else {}, is_beaten=name == DEFEAT)
        run = replace(run, pack=(*run.pack, *finds(leg)), tiers=run.tiers + leg.tiers * won)
    if name != VICTORY and run.heroes and all(hero.dead for hero in run.heroes):
        name = DEFEAT
    phase = "won" if name == VICTORY else "lost" if name == DEFEAT else "spoils"
    return replace(run, phase=phase, stage=name)


def make_camp(run: Run) -> Run:
    run.expect("spoils")
    if run.stage == AGAIN:
        stage = canonical(run.legs[-1].stage)
        run = replace(run, stage=stage, legs=run.legs[:-1], retries=run.retries + 1)
    return replace(run, phase="camp")


def _luck(hero: Hero, setting: Setting) -> Term:
    return hero.title, built(hero, setting).profile.attributes.luck


def _roll(run: Run, table: Table, shifts: Sequence[Term]) -> Roll:
    die = derive_seed(run.seed, "d100", run.progress, table.name) % 100 + 1
    return Roll(table, die, tuple(shift for shift in shifts if shift[1]))

"""A campaign's run in the user's data folder, with its unfinished fight beside it."""

import re
from functools import partial
from itertools import count
from pathlib import Path
from zlib import crc32

from msgspec import UNSET
from msgspec.structs import replace

from ...agents import BUILT_IN
from ...components.content.campaign import Campaign
from ...engine import GloamError
from ...engine.content.files import canonical
from ...engine.errors import unknown
from ...engine.formats import GAUNTLET
from ...engine.paths import data_folder
from ..documents import read_document, write_document
from ..replays import HUMAN, SUFFIX, new_replay_path
from .camp import refitted
from .fights import fight_of
from .heroes import built
from .run import Hero, Run
from .setting import Setting, gauntlet, rulesets_of


def run_path(campaign: Campaign | None = None) -> Path:
    return folder_of((campaign or gauntlet()).name) / "run.json"


def folder_of(name: str) -> Path:
    """A run's folder goes by the campaign's name, so the campaign can be moved or packed."""
    if (name := canonical(name)) == "the-gauntlet":
        return data_folder() / "gauntlet"
    words = "-".join(re.findall(r"\w+", name))[:40]
    return data_folder() / "runs" / f"{words}-{crc32(name.encode()):08x}"


def fight_path(run: Run) -> Path:
    """The name has the run's seed and stage, so a leftover file is not taken for another fight."""
    name = f"fight-{run.seed}-{len(run.legs)}{f'-{run.retries}' * bool(run.retries)}{SUFFIX}"
    return run_path(run.campaign).with_name(name)


def save(run: Run) -> None:
    """Save the run, and any new fight at once, since a fight's file holds all of its content."""
    write_document(run_path(run.campaign), replace(run, campaign=UNSET))
    if run.phase == "fight" and not fight_path(run).exists():
        fight = fight_of(run, record=True)
        fight.replay.credit(dict.fromkeys(fight.sides, run.agent) | {fight.sides[0]: HUMAN})
        fight.save(fight_path(run))


def load(campaign: Campaign | None = None) -> Run | None:
    """None if there is no run. A file that cannot be played is reported, and left as it is."""
    campaign = campaign or gauntlet()
    run = read_document(run_path(campaign), Run, GAUNTLET, partial(_check, campaign))
    return run and refitted(replace(run, campaign=campaign))


def _check(campaign: Campaign, run: Run) -> None:
    """Raise unless the run's ruleset, agent and heroes exist, and its parts agree."""
    if run.ruleset not in rulesets_of(campaign):
        raise ValueError(unknown("ruleset", run.ruleset, rulesets_of(campaign)))
    if run.agent not in BUILT_IN:  # any other name would let a saved file run code
        raise ValueError(unknown("agent", run.agent, BUILT_IN))
    if run.phase != "camp" and not run.legs:
        raise ValueError(f"a run of no fights cannot be at “{run.phase}”")
    if len({hero.title for hero in run.heroes}) < len(run.heroes):
        raise ValueError("its heroes must be different ones")
    if len(run.heroes) > campaign.party_size or bool(run.heroes) != bool(campaign.heroes):
        raise ValueError(f"it has {len(run.heroes)} heroes, and a party is {campaign.party_size}")
    if not run.is_over and run.heroes and all(hero.dead for hero in run.heroes):
        raise ValueError("all its heroes are dead")
    for hero in run.heroes:
        built(Hero(hero.kind, hero.tiers, (), ranks=hero.ranks), Setting(campaign, run.ruleset))
    for leg in run.legs:
        for table in (*leg.prizes, *(roll.table for roll in (leg.encounter, *leg.loot) if roll)):
            if not table.rows:
                raise ValueError(f"the table {table.name!r} has no rows")


def set_aside(path: Path) -> Path:
    """Keep a file that cannot be read under another name, so that play can go on."""
    names = (path.with_stem(f"{path.stem}-unreadable-{number}") for number in count(1))
    return _moved(path, next(name for name in names if not name.exists()))


def shelve_fight(run: Run) -> None:
    """Move the replay of the run's fight to the folder of replays."""
    if (path := fight_path(run)).exists():
        _moved(path, new_replay_path(run.legs[-1].road.name))


def _moved(path: Path, target: Path) -> Path:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(target)
    except OSError as error:
        raise GloamError(f"{path}: cannot be moved: {error.strerror}") from None

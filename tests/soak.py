"""The long soak: `python tests/soak.py [FIGHTS]`, spread over every scenario and ruleset."""

import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice, product
from time import monotonic

from gloam.components.content.abilities import Ability
from gloam.components.content.effects import Speak
from gloam.components.content.kinds import Item
from gloam.components.content.statuses import StatusKind
from gloam.engine.content import ruleset_names, scenario_names, shipped_library
from support.invariants import soak_one

CHECK_VIEWS_EVERY = 50


def run(job):
    try:
        return soak_one(*job, CHECK_VIEWS_EVERY)
    except Exception:
        print(f"FAILED: soak_one{(*job, CHECK_VIEWS_EVERY)}\n{traceback.format_exc()}", flush=True)
        return Counter(failures=1)


def times_fired(fired):
    """For each status, ability and item. An item with neither an ability nor a bonus that rolls
    name (armor, an attribute, a flag) works all the time, and counts once for each bearer."""
    library = shipped_library()

    def uses(ability):
        if "prepared" in ability.tags and isinstance(ability.effects[0], Speak):
            return fired["words", ability.effects[0].words]
        return fired["ability", ability.name]

    def works(item):
        if item.abilities:
            return sum(fired["ability", name] for name in item.abilities)
        named = {"precision", "damage", "initiative", "armor-bonus", "shield-bonus"}
        in_rolls = all(modifier.stat in named for modifier in item.modifiers) and item.modifiers
        return fired["term" if in_rolls else "carried", item.name]

    return {
        "statuses": {name: fired["status", name] for name in library.names(StatusKind)},
        "abilities": {ability.name: uses(ability) for ability in library.every(Ability)},
        "items": {item.name: works(item) for item in library.every(Item)},
    }


def main(fights):
    setups = islice(cycle(product(scenario_names(), ruleset_names())), fights)
    jobs, fired, start = (
        [(*setup, seed) for seed, setup in enumerate(setups)],
        Counter(),
        monotonic(),
    )
    with ProcessPoolExecutor() as pool:
        for done, counts in enumerate(pool.map(run, jobs, chunksize=5), start=1):
            fired.update(counts)
            if done % 500 == 0:
                print(f"{done} fights in {monotonic() - start:.0f} s", flush=True)
    print(
        ", ".join(f"{fired[n]:,} {n}" for n in ("fights", "decisions", "views checked", "failures"))
    )
    silent = []
    for section, counts in times_fired(fired).items():
        silent += [name for name, count in counts.items() if not count]
        rarest = ", ".join(f"{name} {counts[name]}" for name in sorted(counts, key=counts.get)[:5])
        print(
            f"{sum(map(bool, counts.values()))} of {len(counts)} {section} fired; rarest: {rarest}"
        )
    if silent:
        print(f"never fired: {', '.join(silent)}")
    return bool(silent or fired["failures"])


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000))

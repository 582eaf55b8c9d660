"""The long soak: `python tests/soak.py [FIGHTS [PROCESSES]]`, over shipped and drawn scenarios."""

import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice, product
from time import monotonic

from gloam.engine.content import ruleset_names, scenario_names
from support.firing import content_fired, never_fired, rules_fired
from support.invariants import DRAWN, soak_one

CHECK_VIEWS_EVERY = 50


def run(job):
    try:
        return soak_one(*job, CHECK_VIEWS_EVERY)
    except Exception:
        print(f"FAILED: soak_one{(*job, CHECK_VIEWS_EVERY)}\n{traceback.format_exc()}", flush=True)
        return Counter(failures=1)


def main(fights=10_000, processes=None):
    sources = [source for name in scenario_names() for source in (name, DRAWN)]
    setups = islice(cycle(product(sources, ruleset_names())), fights)
    jobs, fired, start = (
        [(*setup, seed) for seed, setup in enumerate(setups)],
        Counter(),
        monotonic(),
    )
    with ProcessPoolExecutor(processes) as pool:
        for done, counts in enumerate(pool.map(run, jobs, chunksize=5), start=1):
            fired.update(counts)
            if done % 500 == 0:
                print(f"{done} fights in {monotonic() - start:.0f} s", flush=True)
    print(
        ", ".join(f"{fired[n]:,} {n}" for n in ("fights", "decisions", "views checked", "failures"))
    )
    rules, content = rules_fired(fired), content_fired(fired)
    for section, counts in rules.items():
        print(f"{section}: {', '.join(f'{name} {count}' for name, count in counts.items())}")
    for section, counts in content.items():
        rarest = ", ".join(f"{name} {counts[name]}" for name in sorted(counts, key=counts.get)[:5])
        print(
            f"{sum(map(bool, counts.values()))} of {len(counts)} {section} fired; rarest: {rarest}"
        )
    if silent := never_fired(rules | content):
        print(f"never fired: {', '.join(silent)}")
    return bool(silent or fired["failures"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

"""Scenarios and content with a few values spoiled, at any depth."""

import copy
import datetime
import tomllib

import tomli_w

from gloam.engine.content import SECTIONS
from gloam.engine.content.library import shipped_entries
from support.helpers import ROOT

JUNK = [
    *(0, 1, -1, 2, 100, 1024, 100_000, -100_000, 2**31, 10**30, 0.5, float("nan"), float("inf")),
    *("", " ", "x", "none", "self", "100d100", "1d0", "\0", "é\n", True, False),
    *([], [[]], [0, 0], ["x"], [{}], {}, {"x": 1}, datetime.date(1979, 5, 27)),
]
SCENARIOS = [
    tomllib.loads(path.read_text("utf-8"))
    for path in sorted((ROOT / "assets/scenarios").glob("*.toml"))
]


def slots(value):
    """Each table or list, with each of its keys."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


def with_content(random):
    """A small fight in which copies of shipped entries, one from each section, take part."""
    define = {}
    for section, kind in SECTIONS.items():
        name, entry = random.choice(sorted(shipped_entries(kind).items()))
        name = "standard" if section == "rulesets" else name
        define[section] = {name: copy.deepcopy(entry.raw)}
    (kind,), (ability,), (item,), (status,), (light,), (weather,) = (
        define[s] for s in ("creatures", "abilities", "items", "statuses", "lights", "weather")
    )
    define["creatures"]["tester"] = {
        "energy": 20,
        "attributes": {"luck": 2, "spirit": 5},
        "abilities": [ability, "longsword"],
        "items": [item],
    }
    (tile,) = define["tiles"].values()
    creatures = [
        {"kind": "tester", "side": "a", "at": [1, 0], "light": light},
        {"kind": kind, "side": "b", "at": [2, 0], "statuses": {status: 2}},
    ]
    return {"map": f"....\n.{tile['symbol']}..", "weather": weather, "creatures": creatures} | {
        "define": define
    }


def damaged(raw, random):
    """As TOML, with a few values spoiled; or, as often, changed to others that may well load."""
    raw, gentle = copy.deepcopy(raw), random.random() < 0.5
    for _ in range(random.randint(1, 3)):
        every = list(slots(raw))
        holder, key = random.choice(every)
        match random.randrange(2) if gentle else random.randrange(2, 6):
            case 0:
                holder, key = random.choice([(h, k) for h, k in every if type(h[k]) is int])
                holder[key] = random.choice(JUNK[:8])
            case 1:  # a key of another entry in the same section
                section = random.choice(sorted(raw.get("define") or ["creatures"]))
                other = random.choice(sorted(shipped_entries(SECTIONS[section]).items()))[1].raw
                key = random.choice(sorted(other))
                for entry in raw.get("define", {}).get(section, {}).values():
                    entry[key] = copy.deepcopy(other[key])
            case 2:
                del holder[key]
            case 3 if isinstance(key, str):
                holder[key[1:]] = holder.pop(key)
            case _:
                holder[key] = copy.deepcopy(random.choice(JUNK))
    return tomli_w.dumps(raw)
